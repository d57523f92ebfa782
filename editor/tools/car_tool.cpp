#include "editor/tools/car_tool.h"

#include "editor/tools/picking.h"
#include "simcore/level/road_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/sim/traffic_fill.h"

namespace grouser {

void CarTool::press(const Pointer& pointer) {
  constexpr double snapReach = 8;
  const Level& level = document_.level();
  std::optional<Vec3> point = pickGround(document_.scene().frame(level), pointer.ray());
  if (!point) return;
  EditBuilder edit(level, "Place car");
  const AssetEntry* chosen = level.asset(document_.selectedAsset());
  const Result<Id> asset =
      chosen && chosen->rig.kind == RigKind::Wheeled
          ? chosen->id
          : loadModel(sampleCarPath).map([&](const LoadedModel& car) { return document_.addAsset(edit, car); });
  if (!asset) return;

  Entity car = entityFor(edit, document_.models().assets(), *asset, *point);
  const RoadNetwork& network = document_.scene().networkAt(*point);
  if (const std::optional<LanePlace> place = network.locate(*point, Vec3(0), snapReach, false))
    placeOnLane(car, network, *place);
  car.id = edit.newId();
  car.edit<DriverSettings>();
  if (valueAs<AssetEntry>(edit.value(*asset))->path.starts_with(builtInPrefix))
    car.edit<ModelSettings>().tint = carColour(car.id.value);
  const Id id = edit.put(std::move(car));
  document_.apply(edit.finish());
  document_.select({id});
}

}  // namespace grouser
