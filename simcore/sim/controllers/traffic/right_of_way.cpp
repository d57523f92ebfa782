#include "simcore/sim/controllers/traffic/right_of_way.h"

#include <tuple>

#include "simcore/sim/controllers/traffic/navigation.h"

namespace grouser {
namespace {

/// After standing this many seconds, a driver is promised the next room in its exit lane, and stops waiting for a gap.
constexpr double starvingSeconds = 60;
/// A driver that must give way can see the major road from this many metres before the line.
constexpr double sightLine = 14;

/// Lists a reservation under its connector, and under the exit lane until the vehicle's nose reaches that lane.
void list(const Reservation& reservation, std::vector<std::vector<Reservation>>& granted,
          std::vector<std::vector<Reservation>>& inbound) {
  const std::vector<Leg>& legs = reservation.driver->route.legs;
  const int next = reservation.leg + 1;
  granted[legs[reservation.leg].lane].push_back(reservation);
  if (next < std::ssize(legs) && reservation.driver->noseOn(next) <= 0) inbound[legs[next].lane].push_back(reservation);
}

void revoke(Driver& driver, int from) {
  for (std::size_t leg = from; leg < driver.route.legs.size(); ++leg) driver.route.legs[leg].grant = 0;
}

}  // namespace

RightOfWay::RightOfWay(const RoadNetwork& network)
    : network_(&network),
      conflicts_{findConflicts(network, SweepClass::Car)},
      granted_(network.lanes.size()),
      asked_(network.lanes.size()),
      inbound_(network.lanes.size()),
      promised_(network.lanes.size()) {
  constexpr std::size_t usualClaims = 8;
  for (std::size_t lane = 0; lane < network.lanes.size(); ++lane) {
    (network.lanes[lane].isConnector() ? granted_ : inbound_)[lane].reserve(usualClaims);
    if (network.lanes[lane].isConnector()) asked_[lane].reserve(usualClaims);
  }
}

void RightOfWay::gather(const std::vector<Driver*>& drivers) {
  for (auto* table : {&granted_, &asked_, &inbound_}) {
    for (std::vector<Reservation>& claims : *table) claims.clear();
  }
  std::ranges::fill(promised_, nullptr);
  for (Driver* driver : drivers) {
    while (conflicts_.size() <= static_cast<std::size_t>(driver->sweep))
      conflicts_.push_back(findConflicts(*network_, static_cast<SweepClass>(conflicts_.size())));
    driver->refusal = {};
    std::vector<Leg>& legs = driver->route.legs;
    if (!isInTraffic(*driver)) revoke(*driver, 0);
    for (int leg = 0; leg < std::ssize(legs); ++leg) {
      if (legs[leg].grant != 0) list({driver, leg}, granted_, inbound_);
    }
  }
  for (std::vector<Reservation>& claims : inbound_) {
    if (claims.size() < 2) continue;
    // Vehicles leave a roundabout in the order of their places, since some have cut in.
    const Lane& connector = network_->lanes[claims[0].driver->route.legs[claims[0].leg].lane];
    const bool isRing = network_->junctions[connector.junction].kind == JunctionKind::Roundabout;
    std::ranges::sort(claims, {}, [&](const Reservation& claim) {
      return std::tuple(isRing ? 0 : claim.grant(), -claim.driver->noseOn(claim.leg + 1), claim.driver->state.id);
    });
  }
}

void RightOfWay::grant(Driver& driver, int leg) { share(driver, leg, ++grants_); }

void RightOfWay::share(Driver& driver, int leg, std::uint64_t number) {
  driver.route.legs[leg].grant = number;
  list({&driver, leg}, granted_, inbound_);
}

void RightOfWay::withdraw(Driver& driver, int from) {
  const auto isOwn = [&](const Reservation& claim) { return claim.driver == &driver && claim.leg >= from; };
  for (const Leg& leg : driver.route.legs) {
    std::erase_if(granted_[leg.lane], isOwn);
    std::erase_if(inbound_[leg.lane], isOwn);
  }
  revoke(driver, from);
}

/// A vehicle with no reservation costs those behind it theirs. So one that moves in before a fast follower takes that
/// follower's number, which is safe where whatever waits for the follower's path would have to wait for its own.
std::optional<std::uint64_t> RightOfWay::grantAfterChange(const LaneTraffic& traffic, const Driver& driver, int lane,
                                                          double nose) const {
  const Lane& target = network_->lanes[lane];
  if (network_->ways[target.way].turns.empty()) return 0;
  const auto canStop = [&](const Driver& vehicle, double noseOnLane, double harder) {
    return brakingDistance(vehicle, harder * vehicle.comfort.braking) < target.path.length() - noseOnLane - lineMargin;
  };
  Reservation follower;
  const LaneUser* behind = traffic.behind(lane, nose, &driver);
  while (behind && behind->leg < 0) behind = traffic.behind(lane, std::nextafter(behind->nose, -infinity), &driver);
  if (behind || !inbound_[lane].empty())
    follower = behind ? Reservation{behind->driver, behind->leg + 1}
                      : Reservation{inbound_[lane][0].driver, inbound_[lane][0].leg + 2};
  if (!follower.driver || follower.grant() == 0)
    return canStop(driver, nose, 2) ? std::optional<std::uint64_t>(0) : std::nullopt;

  const Turn* turn = plannedTurn(driver.route, *network_, 0);
  const int connector = turn ? connectorFrom(*network_, *turn, lane) : -1;
  const auto hasCutIns = [&](const Reservation& claim) {
    return std::ranges::count(claim.driver->cutIns, claim.grant(), &CutIn::own) > 0;
  };
  if (connector >= 0 && driver.sweep <= follower.driver->sweep && !hasCutIns(follower)) {
    const Junction& junction = network_->junctions[network_->lanes[connector].junction];
    const int exit = network_->lanes[connector].next[0];
    const bool isShared =
        junction.isRamp || junction.arms.size() == 2 || connector == follower.driver->route.legs[follower.leg].lane;
    if (isShared && !junction.isRound() && network_->lanes[exit].path.length() > 2 * driver.length &&
        !lacksRoom(traffic, exit, driver))
      return follower.grant();
  }
  return canStop(driver, nose, 1.5) && canStop(*follower.driver, follower.nose() + target.path.length(), 1.5)
             ? std::optional<std::uint64_t>(0)
             : std::nullopt;
}

Light RightOfWay::lightAtEndOf(int lane, double seconds) const {
  const Way& way = network_->ways[network_->lanes[lane].way];
  return way.junction < 0 ? Light::Green : network_->junctions[way.junction].lightAt(way.arm, seconds);
}

void RightOfWay::arbitrate(const LaneTraffic& traffic, double seconds) {
  requests_.clear();
  for (int lane = 0; lane < std::ssize(network_->lanes); ++lane) {
    if (!network_->lanes[lane].isConnector()) continue;
    // A vehicle that was placed or pushed into a junction can only drive on, so it gets a reservation at once.
    for (std::size_t place = traffic.on(lane).size(); place-- > 0;) {
      const LaneUser* user = &traffic.on(lane)[place];
      if (user->leg < 0 || (user->leg > 0 && user->nose < 1.5) || user->driver->route.legs[user->leg].grant != 0)
        continue;
      grant(*user->driver, user->leg);
      user->driver->intrudes = true;
    }
  }
  for (int lane = 0; lane < std::ssize(network_->lanes); ++lane) {
    if (!network_->lanes[lane].isConnector() && !(traffic.on(lane).empty() && inbound_[lane].empty()))
      walkQueue(traffic, lane, seconds);
  }
  const auto order = [](const Request& request) {
    const Driver& driver = *request.driver;
    return std::tuple(!request.isImpatient, request.isImpatient ? 0 : -request.rank, -driver.waited,
                      -driver.noseOn(request.first), driver.state.id);
  };
  std::ranges::sort(requests_, {}, order);
  // Promise room to starving drivers even at a red light. Otherwise an exit that drains only during their red would
  // always be full again by their green.
  for (const Request& request : requests_) {
    const Driver& driver = *request.driver;
    if (!request.isHead || !request.isImpatient || driver.stood < starvingSeconds ||
        request.first + 1 >= std::ssize(driver.route.legs))
      continue;
    const Driver*& promised = promised_[driver.route.legs[request.first + 1].lane];
    if (!promised || promised->stood < driver.stood) promised = &driver;
  }
  for (const Request& request : requests_) answer(request, traffic, seconds);
}

/// Walks a lane's queue from the front. A reservation is revoked unless every vehicle ahead has one too. The first
/// vehicle without one requests it, as do those behind while the queue is moving.
void RightOfWay::walkQueue(const LaneTraffic& traffic, int lane, double seconds) {
  const double length = network_->lanes[lane].path.length();
  if (network_->ways[network_->lanes[lane].way].junction < 0) return;
  const Light light = lightAtEndOf(lane, seconds);
  bool isHead = true;
  bool flows = true;
  const auto visit = [&](Driver& driver, int leg) {
    const double toLine = length - driver.noseOn(leg);
    const bool hasGate = leg + 1 < std::ssize(driver.route.legs);
    if (hasGate && driver.route.legs[leg + 1].grant != 0) {
      // A vehicle that stopped on a lane too short for it would block the junction behind. So it stops for a light at
      // the end of that lane before the first junction, or not at all.
      const Light ruling = !driver.canWaitOn(network_->lanes[lane]) ? Light::Green
                           : light != Light::Green                  ? light
                                                                    : lightBeyond({&driver, leg + 1}, seconds);
      if (toLine < 0 || (isHead && !mustStop(driver, toLine, ruling))) return;
      revoke(driver, leg + 1);
    }
    // A driver asks for a reservation 25 m and 9 s before it would have to begin braking for the line.
    const double requestDistance = 25 + 9 * driver.speed + brakingDistance(driver, driver.comfort.braking);
    if (hasGate && flows &&
        toLine < requestDistance + setbackAt(network_->lanes[driver.route.legs[leg + 1].lane], driver))
      ask(driver, leg + 1, isHead);
    isHead = false;
    flows = flows && driver.speed > 2;
  };
  for (std::size_t place = traffic.on(lane).size(); place-- > 0;) {
    const LaneUser* user = &traffic.on(lane)[place];
    if (user->leg >= 0) visit(*user->driver, user->leg);
  }
  for (const Reservation& reservation : inbound_[lane]) {
    if (reservation.grant() != 0) visit(*reservation.driver, reservation.leg + 1);
  }
}

bool RightOfWay::mustStop(const Driver& driver, double toLine, Light light) const {
  const double maxDeceleration =
      std::min(light == Light::Red ? 7 : std::max(3.0, driver.settings.braking), 0.8 * driver.comfort.grip);
  if (light != Light::Green && brakingDistance(driver, maxDeceleration) <= toLine) return true;
  // A vehicle that cannot move would only hold up the others with its reservation.
  const bool blocked = driver.obstacle.gap < toLine + 1 && driver.obstacle.speed < standingSpeed;
  return driver.speed < 1 && (blocked || driver.backing > 0 || driver.view.hold.reason == Reason::Destination);
}

void RightOfWay::ask(Driver& driver, int leg, bool isHead) {
  constexpr int longestChain = 30;
  const std::vector<Leg>& legs = driver.route.legs;
  const Lane& connector = network_->lanes[legs[leg].lane];
  const bool atLights = network_->junctions[connector.junction].kind == JunctionKind::Lights;
  Request request{&driver,       leg, leg, isHead, driver.waited > (atLights ? patienceAtLights : patienceOnMinorRoad),
                  connector.rank};
  // Legs alternate between lanes and connectors, so the next junction is two on. If the lane between is too short to
  // wait in, both junctions are reserved together.
  for (; request.last + 2 < std::ssize(legs) && request.last < leg + longestChain; request.last += 2) {
    const int between = legs[request.last + 1].lane;
    if (driver.canWaitOn(network_->lanes[between])) break;
    request.rank = std::min(request.rank, network_->lanes[legs[request.last + 2].lane].rank);
  }
  requests_.push_back(request);
}

/// Whether the driver's traffic light is green and, at a stop sign, the driver has halted.
bool RightOfWay::isOpen(const Request& request, double seconds) const {
  Driver& driver = *request.driver;
  const Lane& connector = network_->lanes[driver.route.legs[request.first].lane];
  const Junction& junction = network_->junctions[connector.junction];
  const double toLine = -driver.noseOn(request.first);
  const Light light = lightAtEndOf(connector.from, seconds);
  if (light != Light::Green || mustStop(driver, toLine, light)) {
    driver.refusal = {light == Light::Green ? Reason::GivingWay : Reason::Signal};
    return false;
  }
  if (!junction.arms[network_->ways[connector.way].arm].stops) return true;
  if (driver.stoppedAt < 0 && request.isHead && toLine < lineMargin + 1 && driver.speed < 0.1)
    driver.stoppedAt = seconds;
  driver.refusal = {Reason::GivingWay};
  return driver.stoppedAt >= 0;
}

/// Green if the lights further on in a cluster of junctions will let the driver through when it gets to them, and
/// otherwise amber. `claim` is for the cluster's first junction.
Light RightOfWay::lightBeyond(Reservation claim, double seconds) const {
  // Allows for a delay on the way.
  constexpr double spareSeconds = 3;
  const Driver& driver = *claim.driver;
  // Two lights may never be green in time for each other. The driver must then treat the first as the only one.
  if (driver.waited > starvingSeconds) return Light::Green;
  const std::vector<Leg>& legs = driver.route.legs;
  for (claim.leg += 2; claim.leg < std::ssize(legs); claim.leg += 2) {
    const int lane = legs[claim.leg - 1].lane;
    if (driver.canWaitOn(network_->lanes[lane])) break;
    const double arrival = seconds + secondsTo(claim, 0);
    if (lightAtEndOf(lane, arrival - 1) != Light::Green || lightAtEndOf(lane, arrival + spareSeconds) != Light::Green)
      return Light::Amber;
  }
  return Light::Green;
}

double RightOfWay::setbackAt(const Lane& connector, const Driver& driver) const {
  constexpr double sweptByLorry = 24;
  const bool hasLorries = conflicts_.size() > static_cast<std::size_t>(SweepClass::Articulated);
  if (!hasLorries || !network_->junctions[connector.junction].turning) return 0;
  return std::clamp(network_->lanes[connector.from].path.length() - driver.length - 2 * lineMargin, 0.0, sweptByLorry);
}

void RightOfWay::answer(const Request& request, const LaneTraffic& traffic, double seconds) {
  Driver& driver = *request.driver;
  const std::vector<Leg>& legs = driver.route.legs;
  const int before = request.first - 2;
  if ((before >= driver.route.at && legs[before].grant == 0) || !isOpen(request, seconds)) return;
  const double setback = setbackAt(network_->lanes[legs[request.first].lane], driver);
  const double toLine = -driver.noseOn(request.first) - setback;
  if (request.isHead && driver.speed < 1 && toLine < sightLine) driver.waited += decisionSeconds;
  const auto refuse = [&](Reason reason, const Driver* blocker) {
    driver.refusal = {reason, blocker ? blocker->state.id : Id(), blocker ? blocker->state.pose.position : Vec3(0)};
  };
  if (lightBeyond({&driver, request.first}, seconds) != Light::Green) return refuse(Reason::Signal, nullptr);
  for (const Reservation& other : granted_[legs[request.first].lane]) {
    if (setback > 0 && other.grant() != 0 && other.driver->sweep == SweepClass::Articulated)
      return refuse(Reason::GivingWay, other.driver);
  }
  for (int leg = request.first; leg <= request.last; leg += 2) {
    if (leg + 1 == std::ssize(legs)) return refuse(Reason::GivingWay, nullptr);
    const int exit = legs[leg + 1].lane;
    const Driver* blocker =
        promised_[exit] && promised_[exit] != &driver ? promised_[exit] : lacksRoom(traffic, exit, driver);
    if (!blocker) continue;
    if (request.isHead && request.isImpatient && !promised_[exit]) promised_[exit] = &driver;
    return refuse(Reason::ExitFull, blocker);
  }

  const Lane& connector = network_->lanes[legs[request.first].lane];
  const Junction& junction = network_->junctions[connector.junction];
  const bool isMinor =
      junction.kind == JunctionKind::Roundabout || (junction.kind == JunctionKind::Priority && connector.rank < 2);
  const double braking = 0.6 * driver.speed + brakingDistance(driver, 0.9 * driver.comfort.braking);
  // A queue at a roundabout decides car by car, or its reservations would hold up the cars that circulate.
  const double deciding = junction.kind == JunctionKind::Roundabout ? std::min(sightLine, 2 + braking)
                          : isMinor                                 ? sightLine
                                                                    : 5 + braking;
  const bool isDue = request.isHead && toLine < deciding;
  // A starving driver skips gap acceptance. That is safe, because it still waits inside for earlier reservations.
  const bool starves = request.isImpatient && driver.stood > starvingSeconds;
  Gap gap;
  cutting_.clear();
  for (int leg = request.first; isDue && !starves && leg <= request.last; leg += 2) {
    const Gap found = findGap(driver, leg);
    if (found.blocker && (!gap.blocker || found.delay > gap.delay)) gap = found;
  }
  if (isDue && !gap.blocker) gap.blocker = grantUnlessLocking(request, traffic);
  refuse(Reason::GivingWay, gap.blocker);
  if ((isDue && !gap.blocker) || (isMinor && toLine >= sightLine)) return;
  for (int leg = request.first; leg <= request.last; leg += 2)
    asked_[legs[leg].lane].push_back({&driver, leg, gap.delay});
}

const Driver* RightOfWay::lacksRoom(const LaneTraffic& traffic, int lane, const Driver& driver) const {
  const bool isExit = network_->lanes[lane].next.empty();
  double room = isExit ? infinity : network_->lanes[lane].path.length() - lineMargin;
  const Driver* last = nullptr;
  const auto goesOn = [&](Driver* other, int leg) {
    return isExit || (leg >= 0 && Reservation{other, leg + 1}.grant() != 0);
  };
  for (std::size_t place = traffic.on(lane).size(); place-- > 0;) {
    const LaneUser* user = &traffic.on(lane)[place];
    const bool stands = user->speed < standingSpeed;
    const Obstacle& obstacle = user->driver->obstacle;
    const bool isBlocked = obstacle.id && obstacle.speed < standingSpeed;
    // On a lane that leads out of the level, only a queue that has formed ahead will stop a vehicle.
    const bool drivesOn = !stands && !isBlocked && goesOn(user->driver, user->leg) && !(isExit && last);
    if (user->driver == &driver || drivesOn) continue;
    if (isBlocked) room = std::min(room, user->nose + obstacle.gap - *user->driver->settings.sensor.stopDistance);
    room = (stands ? user->tail() : std::max(room - user->length, user->tail())) - driver.settings.gap;
    last = user->driver;
  }
  for (const Reservation& reservation : inbound_[lane]) {
    if (reservation.driver == &driver || reservation.grant() == 0 ||
        (!isExit && goesOn(reservation.driver, reservation.leg + 1)))
      continue;
    room -= reservation.driver->length + driver.settings.gap;
    last = reservation.driver;
  }
  return room < driver.length ? last : nullptr;
}

}  // namespace grouser
