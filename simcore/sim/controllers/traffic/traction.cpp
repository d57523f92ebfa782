#include "simcore/sim/controllers/traffic/traction.h"

namespace grouser {
namespace {

/// The coefficient of friction that a driver's settings are meant for: that of dry asphalt.
constexpr double dryGrip = 0.9;
// The shares of the grip that a driver is willing to use. Together they stay inside the friction circle, and pulling
// away has the least, because only some wheels drive.
constexpr double corneringShare = 0.5;
constexpr double brakingShare = 0.45;
constexpr double drivingShare = 0.3;

double brakingOn(const DriverSettings& settings, double grip) {
  return std::min(settings.braking, grip * std::max(brakingShare * gravity, settings.braking / dryGrip));
}

/// The least grip of the ground under a path that has no asphalt, as far ahead as the driver needs to stop on it.
double gripAhead(const Driver& driver, const RoadNetwork& network, const Ground& ground, double grip) {
  constexpr double stride = 6;
  const Terrain& terrain = *ground.land.terrain;
  const Route& route = driver.route;
  const auto lookahead = [&](double there) {
    return 20 + 2 * driver.speed +
           driver.speed * driver.speed / (2 * brakingOn(driver.settings, std::max(there, 0.01)));
  };
  const double reach = std::min(route.remaining(network), lookahead(ground.leastGrip));
  for (int i = 1; i * stride < reach && grip > ground.leastGrip; ++i) {
    const LanePlace place = route.placeAt(i * stride);
    const Lane& lane = network.lanes[place.lane];
    const Vec3 point = lane.path.at(place.distance);
    if (lane.isPaved || !terrain.covers(point)) continue;
    const CellRange cell = terrain.cellsUnder({point, point});
    const double there = ground.surfaces[terrain.material(cell.x0, cell.z0)].grip;
    if (there < grip && i * stride < lookahead(there)) grip = there;
  }
  return grip;
}

}  // namespace

void allowForGrip(Driver& driver, const RoadNetwork& network, const Ground& ground) {
  double sum = 0;
  int touching = 0;
  for (const WheelContact& contact : driver.body.gear()->contacts) {
    if (contact.impulse.x <= 0) continue;
    sum += contact.surface.grip;
    ++touching;
  }
  double grip = touching > 0 ? sum / touching : ground.paved.grip;
  const auto isPath = [&](const Leg& leg) { return !network.lanes[leg.lane].isPaved; };
  if (std::ranges::any_of(driver.route.legs, isPath)) grip = gripAhead(driver, network, ground, grip);
  grip = std::max(grip, 0.01);
  const DriverSettings& settings = driver.settings;
  const auto within = [&](double setting, double share) {
    return std::min(setting, grip * std::max(share * gravity, setting / dryGrip));
  };
  driver.comfort = {within(settings.acceleration, drivingShare), brakingOn(settings, grip),
                    within(settings.cornering, corneringShare), grip * gravity};
}

}  // namespace grouser
