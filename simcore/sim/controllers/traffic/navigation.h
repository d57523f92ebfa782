// Locates a driver on the road network, and plans its route.
#pragma once

#include <optional>
#include <vector>

#include "simcore/sim/controllers/traffic/driver.h"

namespace grouser {

/// Builds the driver's goals from its route and destination settings, with the travel time to each from every way.
void planGoals(Driver& driver, const RoadNetwork& network, const Level& level);
/// Whether each goal can be reached from the one before, and the first from `fromWay`.
bool canReachGoals(const std::vector<Goal>& goals, int fromWay);
std::vector<Goal> goalsOf(const DriverSettings& settings, const RoadNetwork& network, const Level& level);

/// Updates the driver's position on its route, finds a lane if it has none or has lost it, and chooses its next turns.
void navigate(Driver& driver, const RoadNetwork& network);
void extendRoute(Driver& driver, const RoadNetwork& network);
/// Discards the route after `leg`, and picks a turn that this leg's lane allows, avoiding the way `shunned` if
/// possible.
void turnElsewhere(Driver& driver, const RoadNetwork& network, int leg, int shunned);

/// How far it is to the destination, if the route goes there.
std::optional<double> distanceToDestination(const Driver& driver, const RoadNetwork& network);

}  // namespace grouser
