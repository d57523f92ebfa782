// Locates a driver on the road network, and plans its route.
#pragma once

#include <optional>
#include <vector>

#include "simcore/sim/controllers/traffic/driver.h"

namespace grouser {

/// A lane change that is not forced takes at least this many metres.
inline constexpr double shortestLaneChange = 14;

/// Builds the driver's goals from its route and destination settings, with the travel time to each from every way.
void planGoals(Driver& driver, const RoadNetwork& network, const Level& level);
/// Gives a long vehicle its table of the turns that fit it, and plans its goals round those that do not.
void adoptPassability(Driver& driver, const RoadNetwork& network, std::shared_ptr<const Passability> passability);
/// Whether each goal can be reached from the one before, and the first from `fromWay`.
bool canReachGoals(const std::vector<Goal>& goals, int fromWay);
std::vector<Goal> goalsOf(const DriverSettings& settings, const RoadNetwork& network, const Level& level);

/// Updates the driver's position on its route, finds a lane if it has none or has lost it, and chooses its next turns.
void navigate(Driver& driver, const RoadNetwork& network);
void extendRoute(Driver& driver, const RoadNetwork& network);
/// Moves the start of the route to another lane of the same way, and keeps the turns that were chosen.
void moveRouteTo(Driver& driver, const RoadNetwork& network, LanePlace place);
/// The turn that the route takes at the end of a leg that is no connector. Null if none is chosen yet.
const Turn* plannedTurn(const Route& route, const RoadNetwork& network, int leg);
/// The first of a turn's connectors that starts from a lane, or -1.
int connectorFrom(const RoadNetwork& network, const Turn& turn, int lane);
/// Whether a connector suits the vehicle as well as any other of its turn.
bool isBestOfTurn(const Driver& driver, const RoadNetwork& network, const Turn& turn, int connector);
/// Discards the route after `leg`, and picks a turn that this leg's lane allows, avoiding the way `shunned` if
/// possible.
void turnElsewhere(Driver& driver, const RoadNetwork& network, int leg, int shunned);

/// How far it is to the destination, if the route goes there.
std::optional<double> distanceToDestination(const Driver& driver, const RoadNetwork& network);

}  // namespace grouser
