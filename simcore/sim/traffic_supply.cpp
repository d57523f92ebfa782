#include "simcore/sim/traffic_supply.h"

#include <utility>

#include "simcore/level/tank_settings.h"
#include "simcore/sim/traffic_fill.h"

namespace grouser {

TrafficSupply::TrafficSupply(const Level& level, const ModelLibrary& models, const Traffic& traffic, std::uint64_t seed)
    : level_(level),
      models_(models),
      traffic_(traffic),
      random_(seed, 1'000'000'000),
      firstId_(std::max<std::uint64_t>(1'000'000'001, 2 * level.nextPlainId)) {}

void TrafficSupply::name(Entity& vehicle) {
  do {
    vehicle.id = {firstId_ + made_++};
  } while (level_.value(vehicle.id).index() != 0);
  if (vehicle.name.empty()) vehicle.name = "Traffic " + std::to_string(made_);
}

std::vector<Entity> TrafficSupply::fill() {
  std::vector<Entity> cars = fillRoads(level_, models_, traffic_.network(), Random(random_.next()));
  for (Entity& car : cars) {
    name(car);
    filling_.insert(car.id);
  }
  asked_ = level_.settings().traffic.cars;
  capacity_ = static_cast<int>(cars.size());
  return cars;
}

void TrafficSupply::noteLeaving(Id id) {
  ++left_;
  if (filling_.erase(id) + visiting_.erase(id) > 0) return;
  Entity again = *level_.entity(id);
  again.scale = level_.world(id).scale;
  again.parent = {};
  returning_.push_back(std::move(again));
}

void TrafficSupply::survey(double seconds) {
  const RoadNetwork& network = traffic_.network();
  mix_ = trafficModels(level_, models_);
  nextFilling_.reset();
  if (std::exchange(asked_, level_.settings().traffic.cars) != level_.settings().traffic.cars) capacity_ = asked_;
  hourly_.clear();
  entries_.clear();
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    const double rate = network.ways[way].carsPerHour;
    if (rate > 0 && !mix_.empty()) hourly_.push_back({way, seconds + random_.uniform(0, 3600 / rate)});
    if (network.ways[way].isEntry) entries_.push_back(way);
  }
  // A car that entered by a stub would start with its tail off the road.
  const auto isStub = [&](int way) { return network.lanes[network.ways[way].firstLane].path.length() < 7; };
  if (!std::ranges::all_of(entries_, isStub)) std::erase_if(entries_, isStub);
  // A closed network has no entries, so use the start of every way.
  for (int way = entries_.empty() ? 0 : static_cast<int>(network.ways.size()); way < std::ssize(network.ways); ++way)
    entries_.push_back(way);
}

std::vector<TrafficSupply::Arrival> TrafficSupply::arrivals(const PhysicsWorld& physics, double seconds) {
  if (std::exchange(stale_, false)) survey(seconds);
  std::vector<Arrival> found;
  used_.clear();
  for (Entry& entry : hourly_) {
    if (entry.due > seconds) continue;
    if (!entry.next) entry.next = makeTrafficCar(level_, models_, mix_, random_);
    if (!enter(*entry.next, entry.way, physics, found)) continue;
    visiting_.insert(found.back().vehicle.id);
    entry.next.reset();
    // Randomise the headway by ±50% about the requested mean. Drop any backlog older than 60 s, so that a jam is not
    // followed by an endless burst.
    entry.due = std::max(entry.due, seconds - 60) +
                random_.uniform(0.5, 1.5) * 3600 / traffic_.network().ways[entry.way].carsPerHour;
  }
  for (int tries = 0; tries < 4 && !entries_.empty(); ++tries) {
    const bool fills = returning_.empty();
    if (fills && (std::ssize(filling_) >= capacity_ || mix_.empty())) break;
    if (fills && !nextFilling_) nextFilling_ = makeTrafficCar(level_, models_, mix_, random_);
    if (!enter(fills ? *nextFilling_ : returning_.front(), entries_[random_.next() % entries_.size()], physics, found))
      continue;
    if (fills) filling_.insert(found.back().vehicle.id);
    fills ? nextFilling_.reset() : returning_.pop_front();
  }
  return found;
}

bool TrafficSupply::enter(Entity& vehicle, int way, const PhysicsWorld& physics, std::vector<Arrival>& arrivals) {
  const RoadNetwork& network = traffic_.network();
  const Appearance look = models_.appearance(level_, vehicle);
  const DriverSettings& driver = *vehicle.get<DriverSettings>();
  const Box size{look.model->chassis.bounds.low * look.world.scale, look.model->chassis.bounds.high * look.world.scale};
  const int index = network.ways[way].firstLane + static_cast<int>(random_.next() % network.ways[way].lanes);
  const Lane& lane = network.lanes[index];
  const bool isLoop = network.stretches[network.ways[way].stretch].loop;
  const LaneUser* coming = isLoop ? traffic_.lanes().ahead(index, lane.path.length() - 40, nullptr) : nullptr;
  if (used_.contains(index) || coming || !traffic_.rightOfWay().boundFor(index).empty()) return false;

  // Enter at cruising speed: the least of the speed limit, the cornering speed √(a r), and the speed √(b d) from which
  // half the braking rate b stops the car at the stop line.
  const double nose = std::min(size.size().z, lane.path.length() - 1);
  const double room = network.ways[way].isExit ? infinity : lane.path.length() - nose - lineMargin;
  double speed = std::min({lane.speedLimit, std::sqrt(driver.cornering / std::max(lane.tightest, 1e-9)),
                           std::sqrt(driver.braking * std::max(room, 0.0))});
  if (const auto* car = vehicle.get<CarSettings>()) speed = std::min(speed, topSpeedOf(*car));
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
  placeOnLane(vehicle, network, {index, nose - size.high.z});
  name(vehicle);
  arrivals.push_back({vehicle, speed});
  used_.insert(index);
  ++entered_;
  return true;
}

}  // namespace grouser
