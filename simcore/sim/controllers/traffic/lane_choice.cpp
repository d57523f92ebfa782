// The lanes that suit a route are found backward from its end, by dynamic programming. Among lanes that suit it
// equally, MOBIL chooses (Kesting, Treiber and Helbing, 2007): a change is worth it if the driver's gain in
// acceleration, plus `politeness` times that of its old and new followers, passes a threshold. A bias favours the near
// side.
#include "simcore/sim/controllers/traffic/lane_choice.h"

#include <cassert>

#include "simcore/sim/controllers/traffic/driving.h"
#include "simcore/sim/controllers/traffic/navigation.h"
#include "simcore/sim/controllers/traffic/sensor.h"

namespace grouser {
namespace {

/// A road has at most 8 lanes each way, and two auxiliary ones.
using LaneCosts = std::array<double, 10>;

/// Drivers weigh up a change that is not pressing once in this many decisions, and not all in the same one.
constexpr int decisionsPerReview = 5;

bool isReviewDue(const Driver& driver, const Surroundings& around) {
  return (std::llround(around.seconds / decisionSeconds) + driver.state.id.value) % decisionsPerReview == 0;
}

/// How far ahead a driver prepares for a turn or for the end of its lane, in metres.
double preparationDistance(const Driver& driver, const Lane& lane) {
  return 100 + 12 * std::max(driver.speed, 0.8 * lane.speedLimit);
}

/// For each lane of the way at a leg, what it costs to leave the way from that lane and keep to the planned turns. A
/// lane change on the present way costs 1.
LaneCosts costsOfLeaving(const Driver& driver, const RoadNetwork& network, int leg) {
  constexpr double costOfMergingLate = 4;
  const Route& route = driver.route;
  const Lane& own = network.lanes[route.legs[leg].lane];
  const Way& way = network.ways[own.way];
  LaneCosts costs{};
  assert(way.lanes <= std::ssize(costs));
  const Turn* turn = plannedTurn(route, network, leg);
  if (!turn || route.endOf(network, leg) - route.odometer > preparationDistance(driver, own)) return costs;

  const Way& exit = network.ways[turn->to];
  const LaneCosts later = leg + 2 < std::ssize(route.legs) ? costsOfLeaving(driver, network, leg + 2) : LaneCosts{};
  // A change is a little cheaper later on if there is ample room for it, and much dearer if there is none.
  const Lane& next = network.lanes[exit.firstLane];
  const double ample = 60 + 6 * next.speedLimit;
  const double perChange = next.path.length() < 2 * shortestLaneChange ? 3 : next.path.length() < ample ? 1.5 : 0.9;
  costs.fill(infinity);
  for (const int index : turn->connectors) {
    if (!isBestOfTurn(driver, network, *turn, index)) continue;
    const Lane& connector = network.lanes[index];
    double& cost = costs[connector.from - way.firstLane];
    const double merging = network.lanes[connector.from].mergesTo != 0 ? costOfMergingLate : 0;
    for (int lane = 0; lane < exit.lanes; ++lane)
      cost = std::min(cost, merging + later[lane] + perChange * std::abs(exit.firstLane + lane - connector.next[0]));
  }
  return costs;
}

/// Finds the nearest lane that passes the obstacle ahead, if that stands still in the driver's lane.
void findOpenLane(Driver& driver, const Surroundings& around) {
  const RoadNetwork& network = around.network;
  const Route& route = driver.route;
  const Obstacle& obstacle = driver.obstacle;
  const Way& way = network.ways[network.lanes[route.lane()].way];
  const bool isInLane = driver.noseOn(route.at) + obstacle.gap < network.lanes[route.lane()].path.length() ||
                        network.stretches[way.stretch].loop;
  if (!obstacle.id || obstacle.isTraffic || std::abs(obstacle.speed) > standingSpeed || !isInLane ||
      mayBeQueueing(driver, around)) {
    driver.openLane = -1;
    return;
  }
  if (driver.openLane >= 0 && driver.openLane != route.lane() && !isReviewDue(driver, around)) return;
  driver.openLane = -1;
  // Each change takes at least this many metres. From nearer, the driver must reverse before it can go round.
  constexpr double tightestChange = 8;
  for (int steps = 1; steps < way.lanes && steps * tightestChange < obstacle.gap; ++steps) {
    for (const int lane : {route.lane() + steps, route.lane() - steps}) {
      if (lane < way.firstLane || lane >= way.firstLane + way.lanes) continue;
      const Obstacle found = lookAlong(driver, around, lane, obstacle.gap + obstacle.depth + shortestLaneChange);
      if (found.id && !found.isTraffic && found.speed < standingSpeed) continue;
      driver.openLane = lane;
      return;
    }
  }
}

/// The interaction term for a driver whose nose is at `nose`, behind a vehicle of the same lane or behind nothing.
double hindranceBy(const LaneUser* leader, const Driver& driver, double nose) {
  return leader ? followingTerm(driver, std::max(driver.speed, 0.0), leader->tail() - nose, leader->speed) : 0;
}

/// What a driver in a lane, at `nose`, costs itself and (weighted by its politeness) its follower, in m/s².
double hindranceIn(const Driver& driver, const LaneTraffic& traffic, int lane, double nose) {
  const LaneUser* leader = traffic.ahead(lane, nose, &driver);
  const double own =
      std::min(hindranceBy(leader, driver, nose), hindranceBy(traffic.mergerAhead(lane, nose, driver), driver, nose));
  const LaneUser* follower = traffic.behind(lane, nose, &driver);
  if (!follower) return own;
  const LaneUser self{nullptr, 0, nose, driver.length, driver.speed};
  return own + driver.settings.politeness * (hindranceBy(&self, *follower->driver, follower->nose) -
                                             hindranceBy(leader, *follower->driver, follower->nose));
}

/// MOBIL's incentive criterion. Returns the better neighbouring lane, or the driver's own.
int fasterLane(const Driver& driver, const Surroundings& around, const LaneCosts& costs) {
  // In m/s². The bias is above the threshold, so a driver returns to an empty near-side lane.
  constexpr double threshold = 0.1;
  constexpr double nearSideBias = 0.3;
  const int own = driver.route.lane();
  const Way& way = around.network.ways[around.network.lanes[own].way];
  double present = hindranceIn(driver, around.traffic, own, driver.noseOn(0));
  if (driver.obstacle.id && driver.obstacle.speed > 1)
    present = std::min(present, followingTerm(driver, driver.speed, driver.obstacle.gap, driver.obstacle.speed));
  int best = own;
  double bestGain = threshold;
  for (const int step : {-1, 1}) {
    const int index = own - way.firstLane + step;
    if (index < 0 || index >= way.lanes || costs[index] > costs[index - step] ||
        around.network.lanes[own + step].mergesTo != 0)
      continue;
    const double nose = distanceAbreast(driver, around.network, own + step) + driver.nose;
    const double gain = hindranceIn(driver, around.traffic, own + step, nose) - present - step * nearSideBias;
    if (gain > bestGain) std::tie(best, bestGain) = std::pair(own + step, gain);
  }
  return best;
}

}  // namespace

LaneChoice chooseLane(Driver& driver, const Surroundings& around) {
  constexpr double slowestOvertaking = 4;
  const RoadNetwork& network = around.network;
  const Route& route = driver.route;
  const int own = route.lane();
  const Lane& lane = network.lanes[own];
  const Way& way = network.ways[lane.way];
  const auto toward = [&](int other) { return own + (other > own ? 1 : -1); };
  findOpenLane(driver, around);
  if (driver.openLane >= 0)
    return {LaneMotive::Merge, toward(driver.openLane), (driver.obstacle.gap - 1) / std::abs(driver.openLane - own)};

  const bool mustLeave = lane.mergesTo != 0 || (route.wantedTurn >= 0 && route.at + 1 == std::ssize(route.legs));
  if (!mustLeave && !isReviewDue(driver, around)) return {};
  const bool isLoop = network.stretches[way.stretch].loop;
  const double room =
      isLoop ? infinity : route.endOf(network, route.at) - route.odometer - driver.nose - driver.length / 2;
  const LaneCosts costs = costsOfLeaving(driver, network, route.at);
  const int index = own - way.firstLane;
  int best = index;
  for (int other = 0; other < way.lanes; ++other) {
    if (costs[other] + std::abs(other - index) < costs[best] + std::abs(best - index)) best = other;
  }
  if (lane.mergesTo != 0 && (best != index || network.stretches[way.stretch].auxiliary[way.backward].count() > 0))
    return {LaneMotive::Merge, own + lane.mergesTo, room + driver.length};
  if (best != index) return {mustLeave ? LaneMotive::Turn : LaneMotive::Foresight, toward(way.firstLane + best), room};
  if (!driver.settings.overtakes || driver.speed < slowestOvertaking || route.at > 0 || !isReviewDue(driver, around) ||
      around.seconds < driver.settledAt || distanceToDestination(driver, network))
    return {};
  const int faster = fasterLane(driver, around, costs);
  return {faster == own ? LaneMotive::None : LaneMotive::Speed, faster, room};
}

double distanceAbreast(const Driver& driver, const RoadNetwork& network, int lane) {
  const Path& path = network.lanes[lane].path;
  const double ownLength = network.lanes[driver.route.lane()].path.length();
  const double guess = driver.route.distance() / ownLength * path.length();
  // The lanes of a winding road differ in length by up to about a lane's width for each radian that it turns.
  const double reach = std::abs(path.length() - ownLength) < 0.01 && network.lanes[lane].tightest < 1e-4 ? 2 : 30;
  return path.nearest(driver.guidePoint(), guess - reach, guess + reach);
}

Obstacle lookAlong(const Driver& driver, const Surroundings& around, int lane, double reach) {
  const RoadNetwork& network = around.network;
  const Route& route = driver.route;
  const double offset = -signOf(network.side) * (lane - route.lane()) * network.lanes[lane].width;
  const Swerve beside{offset, offset, route.odometer, route.odometer, infinity, infinity};
  return Sensor(driver, around.physics, around.scratchFan)
      .alongRoute(network, beside, std::min(reach, route.remaining(network)), false);
}

}  // namespace grouser
