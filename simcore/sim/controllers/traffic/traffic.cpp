#include "simcore/sim/controllers/traffic/traffic.h"

#include "simcore/core/prefetch.h"
#include "simcore/sim/controllers/traffic/driving.h"
#include "simcore/sim/controllers/traffic/manoeuvres.h"
#include "simcore/sim/controllers/traffic/navigation.h"
#include "simcore/sim/controllers/traffic/traction.h"

namespace grouser {
namespace {

/// A driver with no goal whose exit has long been full tries another turn, which clears most gridlocks.
void avoidFullExit(Driver& driver, const RoadNetwork& network) {
  constexpr double secondsToGiveUp = 15;
  const Route& route = driver.route;
  // `waited` does not count the time at the driver's own light, so this is a light further on.
  const bool waitsForNextLight = driver.view.hold.reason == Reason::Signal && driver.waited > 2 * secondsToGiveUp;
  if ((driver.view.hold.reason != Reason::ExitFull && !waitsForNextLight) || driver.goal < driver.goals.size() ||
      driver.stood < secondsToGiveUp)
    return;
  if (route.at + 2 >= std::ssize(route.legs) || network.lanes[route.lane()].isConnector() ||
      route.legs[route.at + 1].grant != 0)
    return;
  if (driver.random.uniform() < decisionSeconds / 4)
    turnElsewhere(driver, network, route.at, network.lanes[route.legs[route.at + 2].lane].way);
}

/// Prefetches what some drivers read, with their lanes as far as `ahead` metres. Each stage finds its addresses in what
/// the one before has fetched.
void prefetchDrivers(std::span<Driver* const> drivers, const RoadNetwork& network, double ahead) {
  for (const Driver* driver : drivers) prefetch(driver, sizeof(Driver));
  for (const Driver* driver : drivers) {
    prefetch(&driver->state, sizeof driver->state);
    prefetch(&driver->vehicle);
    prefetch(&driver->body);
    prefetch(driver->route.legs);
    prefetch(driver->view.fan.spine);
  }
  for (const Driver* driver : drivers) {
    for (const Leg& leg : driver->route.legs) prefetch(&network.lanes[leg.lane], sizeof(Lane));
  }
  for (const Driver* driver : drivers) {
    const Route& route = driver->route;
    for (std::size_t leg = route.at; leg < route.legs.size() && route.legs[leg].start < route.odometer + ahead; ++leg) {
      const double along = route.odometer - route.legs[leg].start;
      network.lanes[route.legs[leg].lane].path.prefetch(along - 2, along + (driver->stood > 0 ? 4 : ahead));
    }
  }
}

/// Calls `work` for each driver, on any thread. They go a few at a time, so that their cache misses overlap.
template <class Work>
void forEachDriver(std::span<Driver* const> drivers, const RoadNetwork& network, double ahead, const ForEach& forEach,
                   const Work& work) {
  constexpr std::size_t batchSize = 8;
  const auto workOnBatch = [&](std::size_t index) {
    const auto batch = drivers.subspan(index * batchSize, std::min(batchSize, drivers.size() - index * batchSize));
    prefetchDrivers(batch, network, ahead);
    for (Driver* driver : batch) work(*driver);
  };
  forEach((drivers.size() + batchSize - 1) / batchSize, std::cref(workOnBatch), lightWork / batchSize);
}

}  // namespace

Traffic::Traffic(std::shared_ptr<const CompiledRoads> roads) : roads_(std::move(roads)), rightOfWay_(network()) {
  figures_.ways.resize(network().ways.size());
}

Traffic::Traffic(const TrafficState& state)
    : roads_(state.roads), rightOfWay_(network()), figures_(state.figures), countedFrom_(state.countedFrom) {
  rightOfWay_.setLastNumber(state.lastReservation);
}

bool Traffic::setRoads(std::shared_ptr<const CompiledRoads> roads, double seconds) {
  const bool same = roads->network.hasLanesOf(network());
  roads_ = std::move(roads);
  passabilities_.clear();
  if (same) rightOfWay_.setNetwork(network());
  if (!same) rightOfWay_ = RightOfWay(network());
  // Reset the statistics, so that they show the effect of the edit.
  figures_.ways.assign(network().ways.size(), {});
  figures_.seconds = 0;
  countedFrom_ = seconds;
  return same;
}

void Traffic::checkPassability(Driver& driver) {
  const auto suits = [&](const auto& table) {
    return table && table->isFor(*roads_, driver.train, driver.turning, driver.sweep);
  };
  if (suits(driver.passability)) return;
  const auto known = std::ranges::find_if(passabilities_, suits);
  adoptPassability(driver, network(),
                   known != passabilities_.end() ? *known
                                                 : passabilities_.emplace_back(std::make_shared<Passability>(
                                                       roads_, driver.train, driver.turning, driver.sweep)));
}

void Traffic::think(const std::vector<Driver*>& drivers, PhysicsWorld& physics, double seconds,
                    const ForEach& forEach) {
  for (Driver* driver : drivers) checkPassability(*driver);
  const auto findPlace = [&](Driver& driver) {
    navigate(driver, network());
    if (!driver.route.empty()) allowForGrip(driver, network(), physics.ground());
    if (!driver.route.empty()) avoidFullExit(driver, network());
    const bool inLane = !driver.astray && !driver.isDetour && !driver.intrudes && driver.backing <= 0;
    driver.body.role = !isInTraffic(driver) ? TrafficRole::None : inLane ? TrafficRole::InLane : TrafficRole::Astray;
  };
  constexpr double placeReach = 4;  // Metres of lane that these two phases usually read.
  constexpr double usualSight = 45;
  forEachDriver(drivers, network(), placeReach, forEach, findPlace);
  physics.noteRoles();

  lanes_.rebuild(network(), drivers);
  rightOfWay_.gather(drivers);
  const Surroundings around{network(), lanes_, rightOfWay_, physics, seconds, scratchFan_};
  for (Driver* driver : drivers) {
    recoverFromBlockage(*driver, around);
    changeLane(*driver, around);
  }
  rightOfWay_.arbitrate(lanes_, seconds);

  const TrafficView view{network(), lanes_, rightOfWay_, physics};
  forEachDriver(drivers, network(), usualSight, forEach, [&](Driver& driver) { decide(driver, view); });
  count(drivers, seconds);
  if (std::lround(seconds / decisionSeconds) % 20 == 0) findCircularWaits(drivers);
}

void Traffic::count(const std::vector<Driver*>& drivers, double seconds) {
  constexpr double queueingSpeed = 1;
  constexpr double memorySeconds = 20;
  figures_.seconds = seconds - countedFrom_;
  losses_.assign(figures_.ways.size(), {});
  for (WayFigures& way : figures_.ways) way.queue = 0;
  for (Driver* driver : drivers) {
    Route& route = driver->route;
    if (route.empty()) continue;
    for (int leg = std::max(route.at, 1); leg < std::ssize(route.legs) && driver->noseOn(leg) > 0; ++leg) {
      const Lane& connector = network().lanes[route.legs[leg].lane];
      if (!connector.isConnector() || route.legs[leg].entered) continue;
      route.legs[leg].entered = true;
      ++figures_.ways[connector.way].passed;
      figures_.redLightsRun += rightOfWay_.lightAtEndOf(connector.from, seconds) == Light::Red;
      driver->waited = 0;
      driver->stoppedAt = -1;
    }
    const Lane& lane = network().lanes[route.lane()];
    if (lane.isConnector() || driver->view.hold.reason == Reason::Destination) continue;
    figures_.ways[lane.way].queue += driver->speed < queueingSpeed;
    losses_[lane.way].first += 1 - std::clamp(driver->speed / lane.speedLimit, 0.0, 1.0);
    ++losses_[lane.way].second;
  }
  for (std::size_t i = 0; i < figures_.ways.size(); ++i) {
    WayFigures& way = figures_.ways[i];
    way.longestQueue = std::max(way.longestQueue, way.queue);
    way.present = losses_[i].second;
    way.waited += way.queue * decisionSeconds;
    way.delay += (losses_[i].first / std::max(losses_[i].second, 1) - way.delay) * decisionSeconds / memorySeconds;
  }
}

void Traffic::findCircularWaits(const std::vector<Driver*>& drivers) {
  constexpr double longEnough = 30;
  const auto blockerOf = [&](int index) {
    const Driver& driver = *drivers[index];
    const auto found = std::ranges::lower_bound(drivers, driver.view.hold.blocker, {},
                                                [](const Driver* other) { return other->state.id; });
    const bool waits =
        driver.stood > longEnough && found != drivers.end() && (*found)->state.id == driver.view.hold.blocker;
    return waits ? static_cast<int>(found - drivers.begin()) : -1;
  };
  figures_.circularWaits.clear();
  if (std::ranges::none_of(drivers, [](const Driver* driver) { return driver->stood > longEnough; })) return;
  std::vector<int> walkOf(drivers.size(), -1);
  for (int start = 0; start < std::ssize(drivers); ++start) {
    int at = start;
    for (; at >= 0 && walkOf[at] < 0; at = blockerOf(at)) walkOf[at] = start;
    if (at < 0 || walkOf[at] != start) continue;
    CircularWait& wait =
        figures_.circularWaits.emplace_back(CircularWait{{drivers[at]->state.id}, drivers[at]->state.pose.position});
    for (int next = blockerOf(at); next != at; next = blockerOf(next)) wait.vehicles.push_back(drivers[next]->state.id);
  }
}

}  // namespace grouser
