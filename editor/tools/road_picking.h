// Finds the waypoint, road or ground point under the pointer, with snapping, for the road tool.
#pragma once

#include <optional>
#include <vector>

#include "editor/tools/tool.h"

namespace grouser {

/// The style and the snapping grid of new roads.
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

/// The waypoint under the pointer. Where several overlap, those of selected roads win.
std::optional<WaypointRef> waypointUnder(const Document& document, const Pointer& pointer,
                                         const std::vector<WaypointRef>& ignored = {});

/// Snaps to a waypoint or a road under the pointer. Otherwise gives the terrain, or scenery if `onScenery`, snapped to
/// `grid`. Never snaps to the `ignored` waypoints or their roads.
std::optional<RoadSpot> spotUnder(const Document& document, const Pointer& pointer, double grid, bool onScenery,
                                  const std::vector<WaypointRef>& ignored = {});

/// The road whose surface contains `point`, or a null id.
Id roadAt(const RoadNetwork& network, const Vec3& point, const std::vector<WaypointRef>& ignored = {});

}  // namespace grouser
