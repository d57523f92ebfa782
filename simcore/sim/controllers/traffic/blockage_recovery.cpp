// Frees a driver that is blocked or stuck, by driving round the obstacle, reversing, or making a U-turn.
#include "simcore/sim/controllers/traffic/manoeuvres.h"
#include "simcore/sim/controllers/traffic/navigation.h"
#include "simcore/sim/controllers/traffic/sensor.h"

namespace grouser {
namespace {

void backOff(Driver& driver, double steer, double seconds) {
  driver.backing = seconds;
  driver.backingSteer = steer;
  driver.stalled = 0;
  ++driver.failedTries;
}

/// The part of another lane that a detour would occupy (lane -1 if none). Nothing if a vehicle is on or nearing it.
std::optional<Straddle> claimLane(const Driver& driver, const Surroundings& around, const Swerve& swerve) {
  constexpr double margin = 7;
  const RoadNetwork& network = around.network;
  const Route& route = driver.route;
  // The obstacle may lie beyond the end of the lane, but the vehicle pulls out beside this one.
  const double reach = std::min((swerve.out + swerve.back) / 2, route.endOf(network, route.at)) - route.odometer;
  const Vec3 middle =
      route.pointAt(network, reach, {swerve.held, swerve.held, route.odometer, route.odometer, infinity, infinity});
  const Stretch& stretch = network.stretches[network.ways[network.lanes[route.lane()].way].stretch];
  Straddle straddle;
  double least = driver.halfWidth + 1.6;
  for (const int way : stretch.ways) {
    for (int i = 0; way >= 0 && i < network.ways[way].lanes; ++i) {
      const int lane = network.ways[way].firstLane + i;
      const Path& path = network.lanes[lane].path;
      const double apart = levelDistance(path.at(path.nearest(middle)), middle);
      if (lane == route.lane() || apart >= least) continue;
      const auto [from, to] = std::minmax({path.nearest(driver.state.pose.position),
                                           path.nearest(route.pointAt(network, swerve.end - route.odometer))});
      straddle = {lane, to + driver.length / 2, to - from + driver.length + margin};
      least = apart;
    }
  }
  if (straddle.lane < 0) return straddle;
  const auto isInTheWay = [&](const Driver& other, double nose) {
    const double speed = std::max(other.speed, 0.0);
    // Yield to a driver that has waited long for oncoming detours, so that the two directions take turns.
    const bool hasWaited = other.stood > 12 && other.view.hold.reason == Reason::Leader;
    const double coming =
        (hasWaited || (speed > 0.1 && speed < 5) ? 2 * margin : 0) + speed * (1 + speed / (2 * other.comfort.braking));
    return &other != &driver && nose - other.length < straddle.nose && nose + coming > straddle.nose - straddle.length;
  };
  for (const LaneUser& user : around.traffic.on(straddle.lane)) {
    if (isInTheWay(*user.driver, user.leg < 0 ? std::clamp(straddle.nose, user.tail(), user.nose) : user.nose))
      return {};
  }
  for (const Reservation& claim : around.rightOfWay.boundFor(straddle.lane)) {
    if (claim.grant() != 0 && isInTheWay(*claim.driver, claim.driver->noseOn(claim.leg + 1))) return {};
  }
  return straddle;
}

enum class Detour { Taken, Later, None };

Detour goRound(Driver& driver, const Surroundings& around) {
  const RoadNetwork& network = around.network;
  Route& route = driver.route;
  const Lane& lane = network.lanes[route.lane()];
  const RoadSettings& road = *network.roadOf(network.ways[lane.way]).settings;
  const double radius = 1.15 / std::min(driver.vehicle.tightestTurn(), 0.3);
  const double away = -signOf(network.side);  // The sign of an offset away from the kerb.
  Detour result = Detour::None;
  for (const double lanes : {0.6, 1.0, -0.6, 1.3, -1.0, -1.4}) {
    const double offset = away * lanes * lane.width;
    const auto lengthFor = [&](double shift) { return 2 * std::sqrt(radius * std::abs(shift)); };
    const double needed = lengthFor(offset - driver.lateral);
    const double reached = route.odometer + driver.obstacle.gap + driver.nose - 1;
    const double passed = reached + driver.obstacle.depth + driver.length - driver.nose + 1;
    const Swerve swerve{driver.lateral, offset, route.odometer, reached - 1, passed, passed + lengthFor(offset) + 3};
    SensorFan fan;
    Sensor sensor(driver, around.physics, fan);
    fan.halfWidth += 0.35;
    fan.rays = std::max(fan.rays, 8);
    if (const Obstacle found = sensor.alongRoute(network, swerve, passed - route.odometer, true); found.id) {
      if (found.isTraffic) result = Detour::Later;
      continue;
    }
    // Check for ground under the detour: beside a bridge there is none. On an unpaved road, use only the oncoming lane.
    const Vec3 beside = route.pointAt(network, reached - route.odometer, swerve);
    const bool isFirm = road.surface ? std::abs(around.physics.ground().land.groundAt(beside).y - beside.y) < 0.6
                                     : road.twoWay && lanes > 0 && lanes <= 1;
    if (!isFirm) continue;
    const std::optional<Straddle> straddle = claimLane(driver, around, swerve);
    if (!straddle) {
      result = Detour::Later;
      continue;
    }
    if (const double lacking = needed - (swerve.out - swerve.start); lacking > 1.5 && driver.standOff == 0) {
      driver.standOff = driver.obstacle.gap + lacking + 1;
      backOff(driver, 0, 1 + lacking);
      return Detour::Later;
    }
    route.swerve = swerve;
    driver.isDetour = true;
    driver.straddle = *straddle;
    if (straddle->lane >= 0) around.traffic.insert(straddle->lane, straddler(driver));
    return Detour::Taken;
  }
  return result;
}

/// Starts a U-turn by routing the driver onto the opposite lane. The driver is then astray, and steers to rejoin it.
bool turnAbout(Driver& driver, const Surroundings& around) {
  const RoadNetwork& network = around.network;
  const Way& way = network.ways[network.lanes[driver.route.lane()].way];
  const int other = network.stretches[way.stretch].ways[!way.backward];
  if (other < 0 || driver.train.count > 1) return false;
  const int lane = network.ways[other].firstLane;
  const double distance = network.lanes[lane].path.nearest(driver.guidePoint());
  const LaneUser* nearby = around.traffic.ahead(lane, distance - 30, &driver);
  if (nearby && nearby->tail() < distance + 10) return false;
  for (const Leg& leg : driver.route.legs)
    std::erase_if(around.traffic.on(leg.lane), [&](const LaneUser& user) { return user.driver == &driver; });
  around.rightOfWay.withdraw(driver);
  driver.route = Route({lane, distance});
  driver.straddle = {};
  driver.isDetour = false;
  driver.astray = true;
  extendRoute(driver, network);
  return true;
}

}  // namespace

bool mayBeQueueing(const Driver& driver, const Surroundings& around) {
  constexpr double queueReach = 15;
  const Route& route = driver.route;
  const double beyond = driver.obstacle.gap + driver.obstacle.depth + queueReach;
  const Lane& lane = around.network.lanes[route.lane()];
  const double nose = driver.noseOn(route.at);
  const LaneUser* next = around.traffic.ahead(route.lane(), nose, &driver);
  if (driver.obstacle.isTraffic || (next && next->speed < 1 && !next->driver->isDetour && next->tail() - nose < beyond))
    return true;
  return !lane.isConnector() && lane.path.length() - nose < beyond &&
         around.rightOfWay.lightAtEndOf(route.lane(), around.seconds) != Light::Green;
}

void recoverFromBlockage(Driver& driver, const Surroundings& around) {
  if (driver.route.empty()) return;
  const bool stands = std::abs(driver.speed) < standingSpeed;
  driver.stood = stands ? driver.stood + decisionSeconds : 0;
  if (driver.speed > 1 && !driver.astray) driver.failedTries = 0;
  if (driver.backing > 0) {
    driver.backing -= decisionSeconds;
    return;
  }
  // Reversing on the opposite lock keeps the vehicle rotating the same way, as in a three-point turn.
  const double oppositeLock =
      std::abs(driver.curvature) > 0.05 ? std::copysign(1.0, driver.curvature) : driver.failedTries % 3 - 1;
  driver.stalled = std::abs(driver.speed) < 0.1 && driver.acceleration > driver.comfort.acceleration / 5
                       ? driver.stalled + decisionSeconds
                       : 0;
  if (driver.stalled > 3) return backOff(driver, oppositeLock, 2.5);

  if (!driver.obstacle.id || driver.isDetour || driver.astray) driver.standOff = 0;
  if (driver.speed > 1 && (!driver.obstacle.id || driver.obstacle.speed > 1 || driver.isDetour)) driver.blocked = 0;
  // If the vehicle ahead is already going round the obstacle, do not wait out the patience time again.
  if (driver.obstacle.id && !driver.isDetour && !driver.astray) {
    const LaneUser* next = around.traffic.ahead(driver.route.lane(), driver.noseOn(driver.route.at), &driver);
    if (next && next->driver->isDetour) driver.blocked = std::max(driver.blocked, driver.settings.patience);
  }
  if (!stands || driver.view.hold.reason != Reason::Obstacle || !driver.view.hold.blocker ||
      std::abs(driver.obstacle.speed) > standingSpeed)
    return;
  if (driver.astray) {
    driver.blocked += decisionSeconds;
    // Reverse after a random delay, so that two drivers that block each other do not move in step.
    if (driver.blocked < (driver.obstacle.isTraffic ? 4 : 0.5) || driver.random.uniform() > 0.2) return;
    driver.blocked = 0;
    return backOff(driver, oppositeLock, driver.random.uniform(2, 3.5));
  }
  if (driver.openLane >= 0 || mayBeQueueing(driver, around)) return;
  driver.blocked += decisionSeconds;
  const double patience = driver.isDetour ? 1 : driver.settings.patience;
  if (driver.blocked < patience || std::lround(around.seconds / decisionSeconds) % 5 != 0) return;
  const Detour detour = goRound(driver, around);
  if (detour == Detour::Taken ||
      (detour == Detour::None && driver.blocked > 2 * driver.settings.patience && turnAbout(driver, around)))
    driver.blocked = 0;
}

}  // namespace grouser
