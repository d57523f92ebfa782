// Finds a gap in the lane that a driver has chosen, and moves the driver's route over to it.
#include "simcore/sim/controllers/traffic/driving.h"
#include "simcore/sim/controllers/traffic/lane_choice.h"
#include "simcore/sim/controllers/traffic/navigation.h"

namespace grouser {
namespace {

/// A lane change takes this many seconds where there is room.
constexpr double changeSeconds = 3.2;
/// After one, a driver keeps its lane for this many seconds unless it must leave it.
constexpr double settlingSeconds = 4;

/// The safety criterion of MOBIL: after the change, neither the driver nor its new follower may need to brake hard.
bool hasGap(const Driver& driver, const Surroundings& around, const LaneChoice& choice, double nose) {
  const bool merges = choice.motive == LaneMotive::Merge;
  // As a multiple of the driver's comfortable braking.
  const double hardest = merges ? 2 : choice.motive == LaneMotive::Speed ? 0.75 : 1.25;
  const auto isSafe = [&](const Driver& follower, double gap, double leaderSpeed) {
    const double term = followingTerm(follower, std::max(follower.speed, 0.0), gap, leaderSpeed);
    return gap > leastMergingGap &&
           (term > -hardest * follower.comfort.braking || (merges && follower.speed < standingSpeed));
  };
  const LaneUser* ahead = around.traffic.ahead(choice.lane, nose, &driver);
  const LaneUser* behind = around.traffic.behind(choice.lane, nose, &driver);
  if (ahead && !isSafe(driver, ahead->tail() - nose, ahead->speed)) return false;
  if (behind && !isSafe(*behind->driver, nose - driver.length - behind->nose, driver.speed)) return false;
  const Lane& lane = around.network.lanes[choice.lane];
  if (around.network.stretches[around.network.ways[lane.way].stretch].loop) {
    // On a loop, the last vehicle follows the first.
    const std::vector<LaneUser>& users = around.traffic.on(choice.lane);
    const double lap = lane.path.length();
    return users.empty() ||
           (isSafe(driver, users.front().tail() + lap - nose, users.front().speed) &&
            isSafe(*users.back().driver, nose + lap - driver.length - users.back().nose, driver.speed));
  }
  for (const Reservation& claim : around.rightOfWay.boundFor(choice.lane)) {
    if (claim.grant() != 0 &&
        !isSafe(*claim.driver, nose - driver.length - claim.driver->noseOn(claim.leg + 1), driver.speed))
      return false;
  }
  if (merges) return true;
  // Do not cut into a stationary queue from the side.
  if (driver.speed < 1 || (behind && behind->speed < 1 && nose - behind->nose < driver.length + 12)) return false;
  return !around.rightOfWay.lacksRoom(around.traffic, choice.lane, driver);
}

/// Whether the lane is free of what the lane lists do not hold, such as the player or a block.
bool isFreeOfOthers(const Driver& driver, const Surroundings& around, const LaneChoice& choice, double distance) {
  constexpr double stride = 3;
  const Path& path = around.network.lanes[choice.lane].path;
  const double behind = driver.length + 5 + 1.5 * driver.speed;
  Box beside;
  for (const double along : {-behind, -behind / 2, driver.nose + stride}) beside.add(path.at(distance + along));
  bool isFree = true;
  const auto test = [&](const Body& body) {
    if (body.role == TrafficRole::InLane || (!body.moves() && !body.setup().isWalker)) return;
    const double along = path.nearest(body.centreOfMass(), distance - behind, distance + driver.nose + stride);
    const bool hasFallenBack =
        along < distance - driver.length - 5 && glm::length(body.velocity()) <= driver.speed + 0.5;
    isFree = isFree && (hasFallenBack || levelDistance(path.at(along), body.centreOfMass()) > driver.halfWidth + 1.5);
  };
  around.physics.visitBodies(beside.grown(1), std::cref(test));
  if (!isFree || driver.openLane >= 0) return isFree;
  // Looking further than the sensor does keeps a driver from moving into a lane that it would leave again at once.
  const bool isOptional = choice.motive < LaneMotive::Turn;
  const double reach = isOptional ? sensorReach(driver, true) + 2 * shortestLaneChange + 3 * driver.speed
                                  : shortestLaneChange + brakingDistance(driver, 1.5 * driver.comfort.braking);
  const Obstacle found = lookAlong(driver, around, choice.lane, reach);
  return !found.id || found.speed > driver.speed - 1;
}

/// Moves the route to the neighbouring lane. Returns false, and changes nothing, if the junction ahead is too near.
bool switchLane(Driver& driver, const Surroundings& around, const LaneChoice& choice, double distance) {
  const RoadNetwork& network = around.network;
  Route& route = driver.route;
  const int old = route.lane();
  const double nose = distance + driver.nose;
  const std::optional<std::uint64_t> grant =
      around.rightOfWay.grantAfterChange(around.traffic, driver, choice.lane, nose);
  if (!grant) return false;

  around.rightOfWay.withdraw(driver);
  for (LaneUser& user : around.traffic.on(old)) {
    if (user.driver == &driver) user.leg = -1;
  }
  driver.straddle = {old, driver.nose - route.legs[0].start};
  moveRouteTo(driver, network, {choice.lane, distance});
  const Path& path = network.lanes[choice.lane].path;
  driver.lateral = glm::dot(driver.guidePoint() - path.at(distance), leftOf(path.directionAt(distance)));
  // The curve is an S of length v T, whose sideways acceleration is 6 shift / T².
  const double seconds = std::max(changeSeconds, std::sqrt(6 * std::abs(driver.lateral) / driver.comfort.cornering));
  const double length =
      std::min(choice.room, std::max({shortestLaneChange, 1.2 * driver.length, seconds * driver.speed}));
  route.swerve = {driver.lateral, driver.lateral, route.odometer,
                  route.odometer, route.odometer, route.odometer + length};
  driver.settledAt = around.seconds + seconds + settlingSeconds;
  around.traffic.insert(choice.lane, {&driver, 0, nose, driver.length, driver.speed});
  if (*grant != 0 && route.legs.size() > 2) around.rightOfWay.share(driver, 1, *grant);
  return true;
}

}  // namespace

void changeLane(Driver& driver, const Surroundings& around) {
  const RoadNetwork& network = around.network;
  Route& route = driver.route;
  driver.wish = {-1};
  const Lane* lane = route.empty() ? nullptr : &network.lanes[route.lane()];
  if (!lane || lane->isConnector() || network.ways[lane->way].lanes == 1) {
    driver.openLane = -1;
    return;
  }
  const bool needsTurn = route.wantedTurn >= 0 && route.at + 1 == std::ssize(route.legs);
  if (needsTurn && route.remaining(network) - driver.nose - driver.length / 2 < shortestLaneChange)
    return turnElsewhere(driver, network, route.at, -1);
  if (driver.astray || driver.isDetour || driver.backing > 0 || !isInTraffic(driver)) {
    driver.openLane = -1;
    return;
  }
  const LaneChoice choice = chooseLane(driver, around);
  // At the very end of a lane, the junction there lets the driver in.
  const double shortest = driver.openLane >= 0 ? 0 : std::max(shortestLaneChange, 1.8 * driver.speed);
  if (choice.motive == LaneMotive::None || choice.room < (choice.motive < LaneMotive::Turn ? 2 * shortest : shortest) ||
      route.at > 0 || (route.isSwerving() && std::abs(driver.lateral) > 0.4))
    return;
  const double distance = distanceAbreast(driver, network, choice.lane);
  if (hasGap(driver, around, choice, distance + driver.nose) && isFreeOfOthers(driver, around, choice, distance) &&
      switchLane(driver, around, choice, distance))
    return;
  // A driver that wants to pull in drops back to find a gap, but only one that must change lane is let in.
  if (choice.motive == LaneMotive::Speed && choice.lane > route.lane()) return;
  driver.wish = {choice.lane, distance + driver.nose};
  if (choice.motive < LaneMotive::Turn) return;
  around.traffic.addMerger(choice.lane,
                           {&driver, -1, distance + driver.nose, driver.length, std::max(driver.speed, 0.0)});
}

}  // namespace grouser
