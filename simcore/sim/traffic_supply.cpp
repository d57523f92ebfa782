#include "simcore/sim/traffic_supply.h"

#include <cassert>
#include <utility>

#include "simcore/level/car_settings.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/sim/traffic_fill.h"

namespace grouser {

TrafficSupply::TrafficSupply(const Level& level, const ModelLibrary& models, const Traffic& traffic, std::uint64_t seed)
    : level_(level),
      models_(models),
      traffic_(traffic),
      state_{Random(seed, 1'000'000'000), std::max<std::uint64_t>(1'000'000'001, 2 * level.nextPlainId)} {}

void TrafficSupply::name(RoadTrain& train) {
  train.identify([&](Entity& vehicle) {
    do {
      vehicle.id = {state_.firstId + state_.made++};
    } while (level_.value(vehicle.id).index() != 0);
    if (vehicle.name.empty()) vehicle.name = "Traffic " + std::to_string(state_.made);
  });
}

std::vector<Entity> TrafficSupply::fill() {
  std::vector<Entity> vehicles;
  for (RoadTrain& train : fillRoads(level_, models_, traffic_.network(), Random(state_.random.next()))) {
    name(train);
    state_.filling.insert(train.leader().id);
    vehicles.insert(vehicles.end(), train.vehicles().begin(), train.vehicles().end());
  }
  state_.asked = level_.settings().traffic.cars;
  state_.capacity = static_cast<int>(state_.filling.size());
  return vehicles;
}

void TrafficSupply::noteLeaving(const std::vector<Id>& train) {
  ++state_.left;
  if (state_.filling.erase(train[0]) + state_.visiting.erase(train[0]) > 0) return;
  std::vector<Entity> vehicles;
  for (const Id id : train) {
    Entity& again = vehicles.emplace_back(*level_.entity(id));
    again.scale = level_.world(id).scale;
    again.parent = {};
  }
  state_.returning.emplace_back(std::move(vehicles), level_, models_);
}

void TrafficSupply::survey(double seconds) {
  const RoadNetwork& network = traffic_.network();
  state_.mix = trafficModels(level_, models_);
  state_.nextFilling.reset();
  if (std::exchange(state_.asked, level_.settings().traffic.cars) != level_.settings().traffic.cars)
    state_.capacity = state_.asked;
  state_.hourly.clear();
  state_.entries.clear();
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    const double rate = network.ways[way].carsPerHour;
    if (rate > 0 && !state_.mix.empty())
      state_.hourly.push_back({way, seconds + state_.random.uniform(0, 3600 / rate)});
    if (network.ways[way].isEntry) state_.entries.push_back(way);
  }
  // A car that entered by a stub would start with its tail off the road.
  const auto isStub = [&](int way) { return network.lanes[network.ways[way].firstLane].path.length() < 7; };
  if (!std::ranges::all_of(state_.entries, isStub)) std::erase_if(state_.entries, isStub);
  // A closed network has no entries, so use the start of every way.
  for (int way = state_.entries.empty() ? 0 : static_cast<int>(network.ways.size()); way < std::ssize(network.ways);
       ++way)
    state_.entries.push_back(way);
}

std::vector<TrafficSupply::Arrival> TrafficSupply::arrivals(const PhysicsWorld& physics, double seconds) {
  if (std::exchange(state_.stale, false)) survey(seconds);
  Round round{physics};
  state_.used.clear();
  for (Entry& entry : state_.hourly) {
    if (entry.due > seconds) continue;
    if (!entry.next) entry.next = makeTrafficTrain(level_, models_, state_.mix, state_.random);
    if (!enter(*entry.next, entry.way, round)) continue;
    state_.visiting.insert(entry.next->leader().id);
    entry.next.reset();
    // Randomise the headway by ±50% about the requested mean. Drop any backlog older than 60 s, so that a jam is not
    // followed by an endless burst.
    entry.due = std::max(entry.due, seconds - 60) +
                state_.random.uniform(0.5, 1.5) * 3600 / traffic_.network().ways[entry.way].carsPerHour;
  }
  for (int tries = 0; tries < 4 && !state_.entries.empty(); ++tries) {
    const bool fills = state_.returning.empty();
    if (fills && (std::ssize(state_.filling) >= state_.capacity || state_.mix.empty())) break;
    if (fills && !state_.nextFilling) state_.nextFilling = makeTrafficTrain(level_, models_, state_.mix, state_.random);
    RoadTrain& train = fills ? *state_.nextFilling : state_.returning.front();
    const int way = state_.entries[state_.random.next() % state_.entries.size()];
    if (hasBetterEntry(train, way) || !enter(train, way, round)) continue;
    if (fills) state_.filling.insert(train.leader().id);
    fills ? state_.nextFilling.reset() : state_.returning.pop_front();
  }
  return std::move(round.arrivals);
}

bool TrafficSupply::hasBetterEntry(const RoadTrain& train, int way) const {
  const RoadNetwork& network = traffic_.network();
  const auto fits = [&](int entry) {
    return network.lanes[network.ways[entry].firstLane].path.length() > train.bounds().size().z + 1;
  };
  return !fits(way) && std::ranges::any_of(state_.entries, fits);
}

int TrafficSupply::entryLane(const Way& way) {
  const std::vector<Lane>& lanes = traffic_.network().lanes;
  int lane = way.firstLane + static_cast<int>(state_.random.next() % way.lanes);
  for (int steps = 1; steps < way.lanes; ++steps) lane += lanes[lane].mergesTo;
  assert(lane >= way.firstLane && lane < way.firstLane + way.lanes);
  return lane;
}

bool TrafficSupply::enter(RoadTrain& train, int way, Round& round) {
  const RoadNetwork& network = traffic_.network();
  const Entity& vehicle = train.leader();
  const DriverSettings& driver = *vehicle.get<DriverSettings>();
  const Box& size = train.bounds();
  const int index = entryLane(network.ways[way]);
  const Lane& lane = network.lanes[index];
  const bool isLoop = network.stretches[network.ways[way].stretch].loop;
  const LaneUser* coming = isLoop ? traffic_.lanes().ahead(index, lane.path.length() - 40, nullptr) : nullptr;
  if (state_.used.contains(index) || coming || !traffic_.rightOfWay().boundFor(index).empty()) return false;

  // Enter at cruising speed: the least of the speed limit, the cornering speed √(a r), and the speed √(b d) from which
  // half the braking rate b stops the car at the stop line.
  const double nose = std::min(size.size().z, lane.path.length() - 1);
  const double room = network.ways[way].isExit ? infinity : lane.path.length() - nose - lineMargin;
  double speed = std::min({driver.pace * lane.speedLimit, std::sqrt(driver.cornering / std::max(lane.tightest, 1e-9)),
                           std::sqrt(driver.braking * std::max(room, 0.0))});
  if (vehicle.get<TankSettings>()) speed = 0;
  if (const LaneUser* leader = traffic_.lanes().ahead(index, -infinity, nullptr)) {
    const double gap = leader->tail() - nose - driver.gap;
    const double pace = std::max(leader->speed, 0.0);
    if (gap < driver.headway * std::min(pace, speed)) return false;
    speed = std::min({speed, gap / driver.headway, std::sqrt(pace * pace + driver.braking * gap)});
  }
  bool isClear = true;
  for (int i = 0; i * 2 < nose + 2 + speed * speed / (4 * driver.braking); ++i) {
    const Vec3 point = lane.path.at(2 * i) + upward;
    round.physics.visitBodies(Box{point, point}.grown(0.9), [&](const Body& body) {
      isClear = isClear && (!body.moves() || body.role == TrafficRole::InLane);
    });
  }
  const LanePlace place{index, nose - size.high.z};
  const std::vector<Footprint> footprints = train.footprintsAt(network, place);
  // The lists of this lane do not hold the cars of another that overlaps it.
  for (const Footprint& own : footprints) {
    isClear = isClear && !round.taken.overlap(own);
    round.physics.visitBodies(own.bounds.transformed(own.pose.matrix()), [&](const Body& body) {
      isClear =
          isClear && !(body.moves() && own.overlaps({{body.centreOfMass(), body.pose().rotation}, body.localBounds()}));
    });
  }
  if (!isClear) return false;
  if (const auto sized = sizeVehicle(vehicle, models_.appearance(level_, vehicle));
      sized && sized->kind == BodyKind::Car)
    speed = std::min(speed, *sized->entity.get<CarSettings>()->topSpeed);
  train.placeAt(network, place);
  name(train);
  for (const Entity& entering : train.vehicles()) round.arrivals.push_back({entering, speed});
  for (const Footprint& own : footprints) round.taken.add(own);
  state_.used.insert(index);
  ++state_.entered;
  return true;
}

}  // namespace grouser
