#pragma once

#include <optional>
#include <vector>

#include "editor/tools/tool.h"

namespace grouser {

/// How new roads are drawn.
struct RoadPen {
  RoadSettings style;
  double grid = 0;  ///< Points snap to multiples of this, in metres, unless it is zero.
};

/// Where the pointer would put a waypoint.
struct RoadSpot {
  Vec3 point{0};
  double height = 0;  ///< Above the terrain.
  Id road;            ///< The road that it has snapped to, if any,
  Id waypoint;        ///< and its waypoint that is there.
  bool inJunction = false;
};

/// The waypoint under the pointer. Those of selected roads come first.
std::optional<WaypointRef> waypointUnder(const Document& document, const Pointer& pointer,
                                         const std::vector<WaypointRef>& ignored = {});

/// On a waypoint or a road if the pointer is; else on the grid, on the terrain or, for a path, on the scenery. It does
/// not snap to the `ignored` waypoints, nor to their roads.
std::optional<RoadSpot> spotUnder(const Document& document, const Pointer& pointer, double grid, bool onScenery,
                                  const std::vector<WaypointRef>& ignored = {});

/// The road whose width holds a point, or none.
Id roadAt(const RoadNetwork& network, const Vec3& point, const std::vector<WaypointRef>& ignored = {});

}  // namespace grouser
