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

  bool isFree(const Footprint& vehicle) const {
    constexpr double margin = 0.3;
    const Vec3 size = vehicle.bounds.size();
    const double radius = size.x / 2 + margin;
    const Vec3 middle = vehicle.pose.apply(flat(vehicle.bounds.centre()));
    const Vec3 half = vehicle.pose.rotation * forward * (0.4 * size.z);
    bool free = true;
    discs_.visitNear(middle, size.z / 2 + radius + largest_, [&](const auto& disc) {
      const Vec3 nearest =
          glm::mix(middle - half, middle + half, nearestFraction(middle - half, middle + half, disc.first));
      free = free && glm::distance(disc.first, nearest) >= radius + disc.second;
    });
    return free;
  }

 private:
  SpatialGrid<std::pair<Vec3, double>> discs_{20};
  double largest_ = 0;
};

/// Whether cars may start on a lane. One that starts on a lane that ends would have to merge from rest.
bool takesCars(const Lane& lane) { return !lane.isConnector() && lane.mergesTo == 0; }

/// The room between a car and the next one, or the end of its lane, in metres.
constexpr double leastStartingGap = 0.8;

/// Lays trains along the lanes, `spare` metres apart, until trains or lanes run out. One whose place is occupied moves
/// forward to the next free one.
std::vector<LanePlace> spread(const RoadNetwork& network, const TakenGround& taken,
                              const std::vector<RoadTrain>& trains, double spare) {
  std::vector<LanePlace> places;
  Footprints laid;  // Lanes may overlap, where roads part or cross at a shallow angle.
  double due = 0;   // Where the next one's tail should be, from the start of this lane.
  for (int index = 0; index < std::ssize(network.lanes); ++index) {
    if (!takesCars(network.lanes[index])) continue;
    const Path& path = network.lanes[index].path;
    double tail = 0;
    while (places.size() < trains.size()) {
      const RoadTrain& train = trains[places.size()];
      const Vec3 size = train.bounds().size();
      const double last = path.length() - size.z - leastStartingGap;
      // Pull back a car that would overhang the lane's end by less than half its length.
      tail = std::max(tail, due < path.length() - size.z / 2 ? std::min(due, last) : due);
      if (tail > last) break;
      const LanePlace place{index, tail - train.bounds().low.z};
      const std::vector<Footprint> footprints = train.footprintsAt(network, place);
      if (std::ranges::any_of(footprints, [&](const auto& own) { return !taken.isFree(own) || laid.overlap(own); })) {
        tail += 0.5;
        continue;
      }
      for (const Footprint& footprint : footprints) laid.add(footprint);
      places.push_back(place);
      tail += size.z + leastStartingGap;
      due += size.z + spare;
    }
    due -= path.length();
  }
  return places;
}

/// A driver who differs from `usual` by up to the share `variety`. None is faster, since the usual pace is the limit.
DriverSettings variedDriver(DriverSettings usual, double variety, Random& random) {
  if (variety == 0) return usual;
  const auto vary = [&](double& value, double most, const char* key) {
    const Field& row = *std::ranges::find(DriverSettings::fields(), key, &Field::key);
    value = std::clamp(value * random.uniform(1 - variety, most), row.min, row.max);
  };
  vary(usual.pace, 1, "pace");
  vary(usual.headway, 1 + variety, "headway");
  vary(usual.gap, 1 + variety, "gap");
  vary(usual.patience, 1 + variety, "patience");
  return usual;
}

bool isArmed(const Rig& rig) {
  return std::ranges::any_of(rig.turrets(),
                             [](const RigTurret& own) { return !own.turret.empty() || !own.gun.empty(); });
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
      const bool isCivilian =
          asset->rig.kind == RigKind::Wheeled && !isArmed(asset->rig) && !trailers.contains(asset.get());
      const auto model = asset->inTraffic.value_or(isCivilian) ? models.find(level, id) : nullptr;
      if (model) mix.push_back({{}, id, model->chassis.bounds.size().z > 6 ? 0.1 : 1});
    }
  }
  std::erase_if(mix, [&](const TrafficModel& entry) {
    const auto model = models.find(level, entry.asset);
    return entry.weight <= 0 || !model || !model->chassis.drivable() || model->chassis.hasOneAxle();
  });
  for (TrafficModel& entry : mix) {
    if (entry.trailer && !canBeTowed(level, models, entry.trailer)) entry.trailer = {};
  }
  return mix;
}

bool canBeTowed(const Level& level, const ModelLibrary& models, Id asset) {
  const auto model = models.find(level, asset);
  return model && model->chassis.drivable() && model->chassis.kind == RigKind::Wheeled;
}

bool wantsTraffic(const Level& level, const RoadNetwork& network) {
  return level.settings().traffic.cars > 0 ||
         std::ranges::any_of(network.ways, [](const Way& way) { return way.carsPerHour > 0; });
}

RoadTrain makeTrafficTrain(const Level& level, const ModelLibrary& models, const std::vector<TrafficModel>& mix,
                           Random& random) {
  const TrafficSettings& traffic = level.settings().traffic;
  const TrafficModel& entry = random.pick(mix, [](const TrafficModel& model) { return model.weight; });
  const RigKind kind = models.find(level, entry.asset)->chassis.kind;
  std::vector<Entity> vehicles(entry.trailer ? 2 : 1);
  Entity& car = vehicles[0];
  car.edit<ModelSettings>() = {{}, entry.asset, kind == RigKind::Wheeled ? carColour(random.next()) : Colour()};
  car.edit<DriverSettings>() = variedDriver(traffic.driver, traffic.variety, random);
  makeVehicle(car, kind);
  if (kind == RigKind::Wheeled) car.edit<CarSettings>().preset = entry.preset;
  if (entry.trailer) {
    vehicles[1].edit<ModelSettings>().asset = entry.trailer;
    vehicles[1].edit<TrailerSettings>();
  }
  return {std::move(vehicles), level, models};
}

Entity makeTrafficCar(const Level& level, const ModelLibrary& models, const std::vector<TrafficModel>& mix,
                      Random& random) {
  return makeTrafficTrain(level, models, mix, random).leader();
}

void placeOnLane(Entity& vehicle, const RoadNetwork& network, LanePlace place) {
  vehicle.place(poseOnLane(network, place));
}

std::vector<RoadTrain> fillRoads(const Level& level, const ModelLibrary& models, const RoadNetwork& network,
                                 Random random) {
  const int wanted = level.settings().traffic.cars;
  const std::vector<TrafficModel> mix = wanted > 0 ? trafficModels(level, models) : std::vector<TrafficModel>();
  if (mix.empty()) return {};
  double spare = 0;
  double longest = 0;
  for (const Lane& lane : network.lanes) {
    if (!takesCars(lane)) continue;
    spare += lane.path.length() / wanted;
    longest = std::max(longest, lane.path.length());
  }
  std::vector<RoadTrain> trains;
  for (int i = 0; i < wanted; ++i) {
    RoadTrain train = makeTrafficTrain(level, models, mix, random);
    // One that fits on no lane would keep out all that come after it.
    if (train.bounds().size().z + leastStartingGap > longest) continue;
    spare -= train.bounds().size().z / wanted;
    trains.push_back(std::move(train));
  }
  const TakenGround taken(level, models);
  std::vector<LanePlace> places;
  // Room is lost at the lanes' ends, so the spacing may have to shrink.
  for (const double share : {1.0, 0.97, 0.9, 0.7, 0.4, 0.0}) {
    if (places.size() < trains.size()) places = spread(network, taken, trains, share * std::max(spare, 0.0));
  }
  trains.erase(trains.begin() + std::ssize(places), trains.end());
  for (std::size_t i = 0; i < trains.size(); ++i) trains[i].placeAt(network, places[i]);
  return trains;
}

}  // namespace grouser
