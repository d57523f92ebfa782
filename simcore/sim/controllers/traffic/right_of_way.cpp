#include "simcore/sim/controllers/traffic/right_of_way.h"

#include <tuple>

namespace grouser {
namespace {

/// After waiting this many seconds at the line, a driver is let in by any vehicle that can still stop comfortably.
constexpr double patienceAtLights = 7;
constexpr double patienceOnMinorRoad = 20;
/// After standing this many seconds, a driver is promised the next room in its exit lane, and stops waiting for a gap.
constexpr double starvingSeconds = 60;
/// A driver that must give way can see the major road from this many metres before the line.
constexpr double sightLine = 14;
/// The time margin that a driver leaves when it accepts a gap.
constexpr double safetySeconds = 1;

double brakingDistance(const Driver& driver, double deceleration) {
  return driver.speed > 0 ? driver.speed * driver.speed / (2 * deceleration) : 0;
}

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
      conflicts_(findConflicts(network)),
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
    driver->refusal = {};
    std::vector<Leg>& legs = driver->route.legs;
    if (!isInTraffic(*driver)) revoke(*driver, 0);
    for (int leg = 0; leg < std::ssize(legs); ++leg) {
      if (legs[leg].grant != 0) list({driver, leg}, granted_, inbound_);
    }
  }
  for (std::vector<Reservation>& claims : inbound_) {
    if (claims.size() > 1) std::ranges::sort(claims, {}, &Reservation::grant);
  }
}

void RightOfWay::grant(Driver& driver, int leg) {
  driver.route.legs[leg].grant = ++grants_;
  list({&driver, leg}, granted_, inbound_);
}

Light RightOfWay::lightAtEndOf(int lane, double seconds) const {
  const Way& way = network_->ways[network_->lanes[lane].way];
  if (way.junction < 0 || network_->junctions[way.junction].kind != JunctionKind::Lights) return Light::Green;
  return network_->junctions[way.junction].signals.lightAt(way.arm, seconds);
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
      if (toLine < 0 || (isHead && !mustStop(driver, toLine, light))) return;
      revoke(driver, leg + 1);
    }
    // A driver asks for a reservation 25 m and 9 s before it would have to begin braking for the line.
    const double requestDistance = 25 + 9 * driver.speed + brakingDistance(driver, driver.settings.braking);
    if (hasGate && flows && toLine < requestDistance) ask(driver, leg + 1, isHead, seconds);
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
  const double maxDeceleration = light == Light::Red ? 7 : std::max(3.0, driver.settings.braking);
  if (light != Light::Green && brakingDistance(driver, maxDeceleration) <= toLine) return true;
  // A vehicle that cannot move would only hold up the others with its reservation.
  const bool blocked = driver.obstacle.gap < toLine + 1 && driver.obstacle.speed < standingSpeed;
  return driver.speed < 1 && (blocked || driver.backing > 0 || driver.view.hold.reason == Reason::Destination);
}

void RightOfWay::ask(Driver& driver, int leg, bool isHead, double seconds) {
  constexpr int longestChain = 10;
  const std::vector<Leg>& legs = driver.route.legs;
  const Lane& connector = network_->lanes[legs[leg].lane];
  const bool atLights = network_->junctions[connector.junction].kind == JunctionKind::Lights;
  Request request{&driver,       leg, leg, isHead, driver.waited > (atLights ? patienceAtLights : patienceOnMinorRoad),
                  connector.rank};
  // Legs alternate between lanes and connectors, so the next junction is two on. If the lane between is too short to
  // wait in, both junctions are reserved together.
  for (; request.last + 2 < std::ssize(legs) && request.last < leg + longestChain; request.last += 2) {
    const int between = legs[request.last + 1].lane;
    if (network_->lanes[between].path.length() > driver.length + 1) break;
    // After a long wait, stop reserving both junctions at once, since their lights may never be green together.
    if (driver.waited > patienceOnMinorRoad && lightAtEndOf(between, seconds) != Light::Green) break;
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

void RightOfWay::answer(const Request& request, const LaneTraffic& traffic, double seconds) {
  Driver& driver = *request.driver;
  const std::vector<Leg>& legs = driver.route.legs;
  const int before = request.first - 2;
  if ((before >= driver.route.at && legs[before].grant == 0) || !isOpen(request, seconds)) return;
  const double toLine = -driver.noseOn(request.first);
  if (request.isHead && driver.speed < 1 && toLine < sightLine) driver.waited += decisionSeconds;
  const auto refuse = [&](Reason reason, const Driver* blocker) {
    driver.refusal = {reason, blocker ? blocker->state.id : Id(), blocker ? blocker->state.pose.position : Vec3(0)};
  };
  for (int leg = request.first; leg <= request.last; leg += 2) {
    if (lightAtEndOf(legs[leg - 1].lane, seconds) != Light::Green) return refuse(Reason::Signal, nullptr);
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
  const double deciding =
      isMinor ? sightLine : 5 + 0.6 * driver.speed + brakingDistance(driver, 0.9 * driver.settings.braking);
  const Driver* blocker = nullptr;
  const bool isDue = request.isHead && toLine < deciding;
  // A starving driver skips gap acceptance. That is safe, because it still waits inside for earlier reservations.
  const bool starves = request.isImpatient && driver.stood > starvingSeconds;
  for (int leg = request.first; isDue && !starves && !blocker && leg <= request.last; leg += 2)
    blocker = inTheWay(driver, leg);
  refuse(Reason::GivingWay, blocker);
  for (int leg = request.first; leg <= request.last; leg += 2) {
    if (isDue && !blocker) {
      grant(driver, leg);
    } else if (!isMinor || toLine < sightLine) {
      asked_[legs[leg].lane].push_back({&driver, leg});
    }
  }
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
    if (user->driver == &driver || (!stands && !isBlocked && goesOn(user->driver, user->leg))) continue;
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

/// The seconds until the vehicle's nose is `distance` along its connector, if nothing holds it up.
double RightOfWay::secondsTo(const Reservation& reservation, double distance) const {
  const Driver& driver = *reservation.driver;
  const Lane& lane = network_->lanes[driver.route.legs[reservation.leg].lane];
  const double way = distance - reservation.nose();
  const double top = std::min({lane.speedLimit, driver.vehicle.topSpeed(), driver.speedIn(lane.tightest)});
  const double now = std::max(driver.speed, 0.0);
  if (way <= 0) return 0;
  if (now >= top) return 2 * way / (now + top);
  const double gain = 0.8 * driver.settings.acceleration;
  const double rising = (top * top - now * now) / (2 * gain);
  return way < rising ? (std::sqrt(now * now + 2 * gain * way) - now) / gain
                      : (top - now) / gain + (way - rising) / top;
}

/// Gap acceptance. Returns a driver with a reservation that will not clear the conflict zone in time, or one with
/// priority that would be held up. Null if the gap is acceptable.
const Driver* RightOfWay::inTheWay(const Driver& driver, int leg) const {
  const int connector = driver.route.legs[leg].lane;
  const Reservation own{const_cast<Driver*>(&driver), leg};
  const Driver* found = nullptr;
  const auto sharesLane = [&](const Conflict& conflict) {
    return network_->lanes[conflict.other].from == network_->lanes[connector].from;
  };
  visitConflicts(granted_, connector, driver, [&](const Conflict& conflict, const Reservation& reservation) {
    // Where two connectors merge, the other's tail only has to pass the point of entry. At a crossing it must leave.
    const double clear = reservation.driver->length + (conflict.shift ? conflict.otherEnter : conflict.otherLeave);
    if (reservation.grant() == 0 || isFork(connector, conflict) || reservation.nose() >= clear) return;
    const bool isHeldUp = reservation.driver->speed < standingSpeed && reservation.driver->acceleration < 0.1;
    if (isHeldUp || secondsTo(reservation, clear) > secondsTo(own, conflict.enter) + 0.3) found = reservation.driver;
  });
  visitConflicts(asked_, connector, driver, [&](const Conflict& conflict, const Reservation& reservation) {
    const double clear = driver.length + (conflict.shift ? conflict.enter + 5 : conflict.leave);
    if (!sharesLane(conflict) && secondsTo(reservation, conflict.otherEnter) < secondsTo(own, clear) + safetySeconds)
      found = reservation.driver;
  });
  return found;
}

}  // namespace grouser
