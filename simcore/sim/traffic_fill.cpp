#include "simcore/sim/traffic_fill.h"

#include <set>

#include "simcore/level/car_settings.h"
#include "simcore/level/scenery_settings.h"
#include "simcore/level/vehicle_settings.h"

namespace grouser {
namespace {

/// The ground that vehicles and loose things already take up, as discs.
class TakenGround {
 public:
  TakenGround(const Level& level, const ModelLibrary& models) {
    for (const auto& [id, entity] : level.entities()) {
      const Appearance look = models.appearance(level, *entity);
      const auto* collider = entity->get<ColliderSettings>();
      if (!look.model || (!collider && vehicleKind(*entity) == RigKind::None)) continue;
      const Box box = boundsOf(look);
      const double radius = std::max(box.size().x, box.size().z) / 2;
      // Ignore large or flat fixed scenery: roads run over or through it, so its disc would block free lanes.
      if (box.empty() || (collider && collider->mass == 0 && (radius > 4 || box.size().y < 0.3))) continue;
      discs_.insert(box.centre(), {box.centre(), radius});
      largest_ = std::max(largest_, std::min(radius, 50.0));
    }
  }

  bool isFree(const Vec3& position, double radius) const {
    bool free = true;
    discs_.visitNear(position, radius + largest_, [&](const auto& disc) {
      free = free && glm::distance(disc.first, position) >= radius + disc.second;
    });
    return free;
  }

 private:
  SpatialGrid<std::pair<Vec3, double>> discs_{20};
  double largest_ = 0;
};

/// Lays cars of the given sizes along the lanes, `spare` metres apart, until cars or lanes run out. A car whose place
/// is occupied moves forward to the next free one.
std::vector<LanePlace> spread(const RoadNetwork& network, const TakenGround& taken, const std::vector<Box>& sizes,
                              double spare) {
  constexpr double leastGap = 0.8;
  std::vector<LanePlace> places;
  double due = 0;  // Where the next one's tail should be, from the start of this lane.
  for (int index = 0; index < std::ssize(network.lanes) && !network.lanes[index].isConnector(); ++index) {
    const Path& path = network.lanes[index].path;
    double tail = 0;
    while (places.size() < sizes.size()) {
      const Box& size = sizes[places.size()];
      const double last = path.length() - size.size().z - leastGap;
      // Pull back a car that would overhang the lane's end by less than half its length.
      tail = std::max(tail, due < path.length() - size.size().z / 2 ? std::min(due, last) : due);
      if (tail > last) break;
      const auto isFree = [&](double share) {
        return taken.isFree(path.at(tail + share * size.size().z), size.size().x / 2 + 0.3);
      };
      if (!isFree(0.1) || !isFree(0.5) || !isFree(0.9)) {
        tail += 0.5;
        continue;
      }
      places.push_back({index, tail - size.low.z});
      tail += size.size().z + leastGap;
      due += size.size().z + spare;
    }
    due -= path.length();
  }
  return places;
}

}  // namespace

Colour carColour(std::uint64_t number) {
  constexpr std::array paints{0xc8372dU, 0x2f6fbdU, 0xf0c22eU, 0xe9ebeeU, 0x3f8f5aU, 0x8d949cU, 0xe07b28U, 0x2aa7a1U};
  return rgb(paints[number % paints.size()]);
}

std::vector<TrafficModel> trafficModels(const Level& level, const ModelLibrary& models) {
  std::vector<TrafficModel> mix = level.settings().traffic.models;
  if (mix.empty()) {
    std::set<const AssetEntry*> trailers;
    for (const auto& [id, entity] : level.entities()) {
      if (entity->get<TrailerSettings>()) trailers.insert(level.assetOf(*entity));
    }
    for (const auto& [id, asset] : level.assets()) {
      const auto model = asset->rig.kind == RigKind::Wheeled ? models.find(level, id) : nullptr;
      if (model && !trailers.contains(asset.get()))
        mix.push_back({{}, id, model->chassis.bounds.size().z > 6 ? 0.1 : 1});
    }
  }
  std::erase_if(mix, [&](const TrafficModel& entry) {
    const auto model = models.find(level, entry.asset);
    return entry.weight <= 0 || !model || !model->chassis.drivable() || model->chassis.hasOneAxle();
  });
  return mix;
}

bool wantsTraffic(const Level& level, const RoadNetwork& network) {
  return level.settings().traffic.cars > 0 ||
         std::ranges::any_of(network.ways, [](const Way& way) { return way.carsPerHour > 0; });
}

Entity makeTrafficCar(const Level& level, const ModelLibrary& models, const std::vector<TrafficModel>& mix,
                      Random& random) {
  const TrafficModel& entry = random.pick(mix, [](const TrafficModel& model) { return model.weight; });
  const RigKind kind = models.find(level, entry.asset)->chassis.kind;
  Entity car;
  car.edit<ModelSettings>() = {{}, entry.asset, kind == RigKind::Wheeled ? carColour(random.next()) : Colour()};
  car.edit<DriverSettings>() = level.settings().traffic.driver;
  makeVehicle(car, kind);
  if (kind == RigKind::Wheeled) car.edit<CarSettings>().preset = entry.preset;
  return car;
}

void placeOnLane(Entity& vehicle, const RoadNetwork& network, LanePlace place) {
  const Lane& lane = network.lanes[place.lane];
  const Vec3 along = lane.path.at(place.distance + 1.3) - lane.path.at(place.distance - 1.3);
  Vec3 left = leftOf(unitOr(flat(along), forward));
  if (lane.isConnector()) {
    left.y = glm::dot(left, network.junctions[lane.junction].slope);
  } else {
    const Way& way = network.ways[lane.way];
    const Stretch& stretch = network.stretches[way.stretch];
    const double share = std::clamp(place.distance / lane.path.length(), 0.0, 1.0);
    left.y = stretch.sectionAt((way.backward ? 1 - share : share) * stretch.centre.length()).left.y *
             (way.backward ? -1 : 1);
  }
  vehicle.place({lane.path.at(place.distance), standingOn(unitOr(glm::cross(along, left), upward), headingOf(along))});
}

std::vector<Entity> fillRoads(const Level& level, const ModelLibrary& models, const RoadNetwork& network,
                              Random random) {
  const int wanted = level.settings().traffic.cars;
  const std::vector<TrafficModel> mix = wanted > 0 ? trafficModels(level, models) : std::vector<TrafficModel>();
  if (mix.empty()) return {};
  double spare = 0;
  for (const Lane& lane : network.lanes) spare += lane.isConnector() ? 0 : lane.path.length() / wanted;
  std::vector<Entity> cars;
  std::vector<Box> sizes;
  for (int i = 0; i < wanted; ++i) {
    cars.push_back(makeTrafficCar(level, models, mix, random));
    sizes.push_back(models.find(level, cars.back().get<ModelSettings>()->asset)->chassis.bounds);
    spare -= sizes.back().size().z / wanted;
  }
  const TakenGround taken(level, models);
  std::vector<LanePlace> places;
  // Room is lost at the lanes' ends, so the spacing may have to shrink.
  for (const double share : {1.0, 0.97, 0.9, 0.7, 0.4, 0.0}) {
    if (std::ssize(places) < wanted) places = spread(network, taken, sizes, share * std::max(spare, 0.0));
  }
  cars.resize(places.size());
  for (std::size_t i = 0; i < cars.size(); ++i) placeOnLane(cars[i], network, places[i]);
  return cars;
}

}  // namespace grouser
