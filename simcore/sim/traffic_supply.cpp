#include "simcore/sim/traffic_supply.h"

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

void TrafficSupply::name(Entity& vehicle) {
  do {
    vehicle.id = {state_.firstId + state_.made++};
  } while (level_.value(vehicle.id).index() != 0);
  if (vehicle.name.empty()) vehicle.name = "Traffic " + std::to_string(state_.made);
}

std::vector<Entity> TrafficSupply::fill() {
  std::vector<Entity> cars = fillRoads(level_, models_, traffic_.network(), Random(state_.random.next()));
  for (Entity& car : cars) {
    name(car);
    state_.filling.insert(car.id);
  }
  state_.asked = level_.settings().traffic.cars;
  state_.capacity = static_cast<int>(cars.size());
  return cars;
}

void TrafficSupply::noteLeaving(Id id) {
  ++state_.left;
  if (state_.filling.erase(id) + state_.visiting.erase(id) > 0) return;
  Entity again = *level_.entity(id);
  again.scale = level_.world(id).scale;
  again.parent = {};
  state_.returning.push_back(std::move(again));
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
  std::vector<Arrival> found;
  state_.used.clear();
  for (Entry& entry : state_.hourly) {
    if (entry.due > seconds) continue;
    if (!entry.next) entry.next = makeTrafficCar(level_, models_, state_.mix, state_.random);
    if (!enter(*entry.next, entry.way, physics, found)) continue;
    state_.visiting.insert(found.back().vehicle.id);
    entry.next.reset();
    // Randomise the headway by ±50% about the requested mean. Drop any backlog older than 60 s, so that a jam is not
    // followed by an endless burst.
    entry.due = std::max(entry.due, seconds - 60) +
                state_.random.uniform(0.5, 1.5) * 3600 / traffic_.network().ways[entry.way].carsPerHour;
  }
  for (int tries = 0; tries < 4 && !state_.entries.empty(); ++tries) {
    const bool fills = state_.returning.empty();
    if (fills && (std::ssize(state_.filling) >= state_.capacity || state_.mix.empty())) break;
    if (fills && !state_.nextFilling) state_.nextFilling = makeTrafficCar(level_, models_, state_.mix, state_.random);
    if (!enter(fills ? *state_.nextFilling : state_.returning.front(),
               state_.entries[state_.random.next() % state_.entries.size()], physics, found))
      continue;
    if (fills) state_.filling.insert(found.back().vehicle.id);
    fills ? state_.nextFilling.reset() : state_.returning.pop_front();
  }
  return found;
}

bool TrafficSupply::enter(Entity& vehicle, int way, const PhysicsWorld& physics, std::vector<Arrival>& arrivals) {
  const RoadNetwork& network = traffic_.network();
  const Appearance look = models_.appearance(level_, vehicle);
  const DriverSettings& driver = *vehicle.get<DriverSettings>();
  const Box size{look.model->chassis.bounds.low * look.world.scale, look.model->chassis.bounds.high * look.world.scale};
  const int index = network.ways[way].firstLane + static_cast<int>(state_.random.next() % network.ways[way].lanes);
  const Lane& lane = network.lanes[index];
  const bool isLoop = network.stretches[network.ways[way].stretch].loop;
  const LaneUser* coming = isLoop ? traffic_.lanes().ahead(index, lane.path.length() - 40, nullptr) : nullptr;
  if (state_.used.contains(index) || coming || !traffic_.rightOfWay().boundFor(index).empty()) return false;

  // Enter at cruising speed: the least of the speed limit, the cornering speed √(a r), and the speed √(b d) from which
  // half the braking rate b stops the car at the stop line.
  const double nose = std::min(size.size().z, lane.path.length() - 1);
  const double room = network.ways[way].isExit ? infinity : lane.path.length() - nose - lineMargin;
  double speed = std::min({lane.speedLimit, std::sqrt(driver.cornering / std::max(lane.tightest, 1e-9)),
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
    physics.visitBodies(Box{point, point}.grown(0.9), [&](const Body& body) {
      isClear = isClear && (!body.moves() || body.role == TrafficRole::InLane);
    });
  }
  if (!isClear) return false;
  if (const auto sized = sizeVehicle(vehicle, look); sized && sized->kind == BodyKind::Car)
    speed = std::min(speed, *sized->entity.get<CarSettings>()->topSpeed);
  placeOnLane(vehicle, network, {index, nose - size.high.z});
  name(vehicle);
  arrivals.push_back({vehicle, speed});
  state_.used.insert(index);
  ++state_.entered;
  return true;
}

}  // namespace grouser
