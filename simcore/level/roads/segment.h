// Traces one road segment's centre line through its waypoints.
#pragma once

#include <vector>

#include "simcore/level/level.h"
#include "simcore/level/roads/path.h"

namespace grouser {

/// A road's surface lies this far above the terrain, in metres.
inline constexpr double roadLift = 0.04;

/// A road's waypoints, in world space.
std::vector<Vec3> waypointsOf(const Level& level, Id road);
/// The value of Waypoint::position that puts a waypoint of `road` at the world `point`, `height` above the terrain.
Vec3 waypointPosition(const Level& level, Id road, const Vec3& point, double height);

struct CentreLine {
  Path path;
  std::vector<double> waypoints;  ///< Each waypoint's distance along the path.
};

/// Traces a road's centre line; empty unless the entity is a road with two distinct waypoints. Between waypoints on the
/// ground the line follows the smoothed terrain. Next to a raised or sunken waypoint it has a constant grade.
CentreLine traceRoad(const Level& level, Id road);
inline Path centreLine(const Level& level, Id road) { return traceRoad(level, road).path; }

}  // namespace grouser
