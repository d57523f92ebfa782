#pragma once

#include <vector>

#include "simcore/level/level.h"
#include "simcore/level/roads/path.h"

namespace grouser {

/// A road's surface lies this far above the terrain, in metres.
inline constexpr double roadLift = 0.04;

/// In the world.
std::vector<Vec3> waypointsOf(const Level& level, Id road);
/// What a waypoint of that road stores, to be at a place in the world and `height` above the terrain.
Vec3 waypointPosition(const Level& level, Id road, const Vec3& point, double height);

struct CentreLine {
  Path path;
  std::vector<double> waypoints;  ///< How far along it each one is.
};

/// Empty for anything but a road with two waypoints apart. Between waypoints on the ground it follows the terrain,
/// smoothed. From a raised or a sunken one it runs at an even grade.
CentreLine traceRoad(const Level& level, Id road);
inline Path centreLine(const Level& level, Id road) { return traceRoad(level, road).path; }

}  // namespace grouser
