// Structural edits of roads (insert, split, join, reverse and link) that keep links, turn rules, signal phases and
// routes pointing at the right roads.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"
#include "simcore/level/roads/waypoint_index.h"

namespace grouser {

struct WaypointRef {
  Id road;
  Id waypoint;

  auto operator<=>(const WaypointRef&) const = default;
};

/// The waypoint's index in its road, or empty if the waypoint no longer exists.
std::optional<std::size_t> indexOf(const Level& level, WaypointRef ref);
/// The waypoint's world position. The waypoint must exist.
Vec3 positionOf(const Level& level, WaypointRef ref);
/// Which end of its road the waypoint is. Empty for an inner waypoint, and on a loop.
std::optional<RoadEnd> endOf(const Level& level, WaypointRef ref);
/// Returns `ref` and every other waypoint at the same position.
std::vector<WaypointRef> waypointsAt(const Level& level, const WaypointIndex& index, WaypointRef ref);

/// Inserts a waypoint at the point of the road that is nearest to `point`.
WaypointRef insertWaypoint(EditBuilder& edit, Id road, const Vec3& point);
/// `height` is in metres above the terrain.
void moveWaypoint(EditBuilder& edit, WaypointRef ref, const Vec3& point, double height);
/// Also removes any road that is left with fewer than two waypoints.
void removeWaypoints(EditBuilder& edit, const std::vector<WaypointRef>& refs);
void reverseRoad(EditBuilder& edit, Id road);
/// Splits a road in two at an inner waypoint, or opens a loop there. `network` is the level's before the edit.
/// Returns the road that begins at the waypoint.
Id splitRoad(EditBuilder& edit, const RoadNetwork& network, WaypointRef at);
/// Joins two road ends: the road of `taken` is merged into that of `kept`. Joining a road's own ends closes a loop.
void joinRoads(EditBuilder& edit, WaypointRef kept, WaypointRef taken);
/// Links two road ends in each direction that can be driven, or unlinks them if they are linked. Returns false if there
/// is no link and neither direction can be driven.
bool toggleLink(EditBuilder& edit, WaypointRef a, WaypointRef b);

/// Changes a junction's settings, first making the entity that holds them if it has none.
Id editJunction(EditBuilder& edit, const RoadNetwork& network, const Junction& junction,
                const std::function<void(JunctionSettings&)>& modify);

}  // namespace grouser
