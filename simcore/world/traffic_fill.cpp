#include "simcore/world/traffic_fill.h"

#include "simcore/base/random.h"
#include "simcore/level/road_settings.h"
#include "simcore/level/scenery_settings.h"

namespace grouser {
namespace {

constexpr std::uint64_t firstTrafficId = 1'000'000'001;

/// The ground that vehicles already take up.
class TakenGround {
 public:
  void take(const Vec3& position, double radius) {
    discs_.insert(position, {position, radius});
    largest_ = std::max(largest_, radius);
  }
  bool isFree(const Vec3& position, double radius) const {
    bool free = true;
    discs_.visitNear(position, radius + largest_, [&](const auto& disc) {
      free = free && glm::length(flat(disc.first - position)) >= radius + disc.second;
    });
    return free;
  }

 private:
  SpatialGrid<std::pair<Vec3, double>> discs_{20};
  double largest_ = 0;
};

}  // namespace

Colour carColour(std::uint64_t number) {
  constexpr std::array paints{0xc8372dU, 0x2f6fbdU, 0xf0c22eU, 0xe9ebeeU, 0x3f8f5aU, 0x8d949cU, 0xe07b28U, 0x2e3642U};
  return rgb(paints[number % paints.size()]);
}

std::vector<TrafficModel> trafficModels(const Level& level, const ModelLibrary& models) {
  std::vector<TrafficModel> mix = level.settings().traffic.models;
  if (mix.empty()) {
    for (const auto& [id, asset] : level.assets()) {
      if (asset->rig.kind == RigKind::Wheeled) mix.push_back({{}, id});
    }
  }
  std::erase_if(mix, [&](const TrafficModel& entry) {
    const auto model = models.find(level, entry.asset);
    return entry.weight <= 0 || !model || !model->chassis.drivable();
  });
  return mix;
}

std::vector<Entity> fillRoads(const Level& level, const ModelLibrary& models, const LaneGraph& lanes,
                              std::uint64_t seed) {
  const int wanted = level.settings().traffic.cars;
  const std::vector<TrafficModel> mix = wanted > 0 ? trafficModels(level, models) : std::vector<TrafficModel>();
  if (mix.empty()) return {};
  TakenGround taken;
  for (const auto& [id, entity] : level.entities()) {
    const Appearance look = models.appearance(level, *entity);
    if (look.model && vehicleKind(*entity) != RigKind::None) {
      taken.take(look.world.position, look.model->chassis.bounds.size().z * look.world.scale.z / 2);
    }
  }
  double length = 0;
  for (const Lane& lane : lanes.lanes()) length += lane.connector ? 0 : lane.path.length();

  Random random(seed, firstTrafficId - 1);
  const auto weightOf = [](const TrafficModel& entry) { return entry.weight; };
  Id asset = random.pick(mix, weightOf).asset;
  std::vector<Entity> cars;
  double passed = 0;
  for (const Lane& lane : lanes.lanes()) {
    if (lane.connector) continue;
    double distance = 0;
    while (std::ssize(cars) < wanted) {
      // A car whose place is taken moves up to the next free one.
      distance = std::max(distance, length * static_cast<double>(cars.size()) / wanted - passed);
      if (distance >= lane.path.length()) break;
      const Chassis& chassis = models.find(level, asset)->chassis;
      const double radius = chassis.bounds.size().z / 2 + 0.5;
      const Vec3 position = level.terrain()->groundAt(lane.path.at(distance));
      if (!taken.isFree(position, radius)) {
        distance += 0.25;
        continue;
      }
      taken.take(position, radius);
      Entity& car = cars.emplace_back();
      car.id = {std::max(firstTrafficId, 2 * level.nextId()) + cars.size() - 1};
      car.name = "Traffic " + std::to_string(cars.size());
      car.place(
          {position, standingOn(level.terrain()->normalAt(position, 1.5), headingOf(lane.path.directionAt(distance)))});
      car.edit<ModelSettings>() = {{}, asset, chassis.kind == RigKind::Wheeled ? carColour(random.next()) : Colour()};
      car.edit<DriverSettings>();
      makeVehicle(car, chassis.kind);
      asset = random.pick(mix, weightOf).asset;
    }
    passed += lane.path.length();
  }
  return cars;
}

}  // namespace grouser
