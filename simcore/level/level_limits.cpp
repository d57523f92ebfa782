#include "simcore/level/level_limits.h"

#include "simcore/core/limits.h"
#include "simcore/level/model_library.h"
#include "simcore/level/road_settings.h"

namespace grouser {

double roughLengthOf(const Level& level, const Entity& road) {
  const auto* settings = road.get<RoadSettings>();
  if (!settings) return 0;
  const Transform world = level.world(road.id);
  const std::vector<Waypoint>& points = settings->waypoints;
  double length = 0;
  for (std::size_t i = settings->closed ? 0 : 1; i < points.size(); ++i) {
    const Vec3& before = points[(i + points.size() - 1) % points.size()].position;
    length += glm::distance(world.apply(flat(before)), world.apply(flat(points[i].position))) +
              std::abs(before.y - points[i].position.y);
  }
  return length;
}

std::size_t mostWheelsOnASide(const Rig& rig) {
  return std::max(rig.left.roadWheels.size() + rig.left.upperWheels.size(),
                  rig.right.roadWheels.size() + rig.right.upperWheels.size());
}

Result<> checkLimits(const Level& level) {
  std::size_t vehicles = 0;
  std::size_t wheels = 0;
  double metres = 0;
  for (const auto& [id, entity] : level.entities()) {
    vehicles += vehicleKind(*entity) != RigKind::None;
    metres += roughLengthOf(level, *entity);
  }
  for (const auto& [id, asset] : level.assets()) wheels = std::max(wheels, mostWheelsOnASide(asset->rig));
  if (!(metres <= 1000.0 * limits::roadKilometres))
    return failure(limits::exceededMessage(limits::roadKilometres, "km of road"));
  for (const auto& [count, most, things] :
       {std::tuple(level.entities().size(), limits::entities, "entities"),
        {level.assets().size(), limits::assets, "assets"},
        {vehicles, limits::vehicles, "vehicles and characters"},
        {wheels, limits::wheels, "wheels on one side of a rig"},
        {level.settings().layers.size(), limits::layers, "layers"},
        {level.settings().groundMaterials.size(), limits::layers, "ground materials"}}) {
    if (count > most) return failure(limits::exceededMessage(most, things));
  }
  return {};
}

}  // namespace grouser
