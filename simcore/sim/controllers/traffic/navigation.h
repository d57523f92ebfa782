#pragma once

#include <optional>
#include <vector>

#include "simcore/sim/controllers/traffic/driver.h"

// Where a driver is on the roads, and which way it goes.
namespace grouser {

/// Works out the ways to the driver's route and destination.
void planGoals(Driver& driver, const RoadNetwork& network, const Level& level);
/// Whether each of its goals can be reached from the one before, and the first from where it stands.
bool canReachGoals(const std::vector<Goal>& goals, int fromWay);
std::vector<Goal> goalsOf(const DriverSettings& settings, const RoadNetwork& network, const Level& level);

/// Finds the driver's place, or a lane if it has none or has lost it, and chooses its turns for some way ahead.
void navigate(Driver& driver, const RoadNetwork& network);
void extendRoute(Driver& driver, const RoadNetwork& network);
/// Drops the route after a leg, and takes a turn that its lane has: not into `shunned` if there is another.
void turnElsewhere(Driver& driver, const RoadNetwork& network, int leg, int shunned);

/// How far it is to the destination, if the route goes there.
std::optional<double> distanceToDestination(const Driver& driver, const RoadNetwork& network);

}  // namespace grouser
