// Changes lane when a driver's next turn cannot be taken from its present lane.
#include "simcore/sim/controllers/traffic/driving.h"
#include "simcore/sim/controllers/traffic/manoeuvres.h"
#include "simcore/sim/controllers/traffic/navigation.h"

namespace grouser {
namespace {

/// The safety criterion of MOBIL (Kesting, Treiber and Helbing, 2007): after the change, neither the driver nor its new
/// follower may need to brake hard.
bool hasGap(const Driver& driver, const Surroundings& around, int lane, double nose) {
  const auto isSafe = [](const Driver& follower, double gap, double leaderSpeed) {
    return gap > 1 && followingTerm(follower.settings, std::max(follower.speed, 0.0), gap, leaderSpeed) >
                          -1.25 * follower.settings.braking;
  };
  const LaneUser* ahead = around.traffic.ahead(lane, nose, &driver);
  const LaneUser* behind = around.traffic.behind(lane, nose, &driver);
  if (ahead && !isSafe(driver, ahead->tail() - nose, ahead->speed)) return false;
  if (behind && !isSafe(*behind->driver, nose - driver.length - behind->nose, driver.speed)) return false;
  // Do not cut into a stationary queue from the side.
  if (behind && behind->speed < 1 && nose - behind->nose < driver.length + 12) return false;
  for (const Reservation& claim : around.rightOfWay.boundFor(lane)) {
    if (claim.grant() != 0 &&
        !isSafe(*claim.driver, nose - driver.length - claim.driver->noseOn(claim.leg + 1), driver.speed))
      return false;
  }
  return !around.rightOfWay.lacksRoom(around.traffic, lane, driver);
}

}  // namespace

void changeLane(Driver& driver, const Surroundings& around) {
  constexpr double shortestChange = 14;
  Route& route = driver.route;
  const RoadNetwork& network = around.network;
  if (route.wantedTurn < 0 || route.at + 1 != std::ssize(route.legs)) return;
  const int old = route.lane();
  const double room = route.remaining(network) - driver.nose - driver.length / 2;
  if (room < shortestChange) return turnElsewhere(driver, network, route.at, -1);
  if (route.at > 0 || route.isSwerving() || driver.astray || !isInTraffic(driver)) return;

  const Turn& turn = network.ways[network.lanes[old].way].turns[route.wantedTurn];
  const int lane = old + (network.lanes[turn.connectors[0]].from > old ? 1 : -1);
  const Path& path = network.lanes[lane].path;
  const double share = route.distance() / network.lanes[old].path.length();
  const double distance = path.nearest(driver.guidePoint(), share * path.length() - 30, share * path.length() + 30);
  if (driver.speed < 1 || !hasGap(driver, around, lane, distance + driver.nose)) return;

  for (LaneUser& user : around.traffic.on(old)) {
    if (user.driver == &driver) user.leg = -1;
  }
  driver.straddle = {old, driver.nose - route.legs[0].start};
  route.legs = {{lane, route.odometer - distance}};
  driver.lateral = glm::dot(driver.guidePoint() - path.at(distance), leftOf(path.directionAt(distance)));
  const double length = std::min(room, std::max(shortestChange, 3 * driver.speed));
  route.swerve = {driver.lateral, driver.lateral, route.odometer,
                  route.odometer, route.odometer, route.odometer + length};
  around.traffic.insert(lane, {&driver, 0, driver.noseOn(0), driver.length, driver.speed});
  extendRoute(driver, network);
}

}  // namespace grouser
