#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"
#include "simcore/level/roads/waypoint_index.h"

// Changes to roads that keep every link, turn rule, phase and route pointing at what it meant.
namespace grouser {

struct WaypointRef {
  Id road;
  Id waypoint;

  auto operator<=>(const WaypointRef&) const = default;
};

/// Its place in its road's list, if it is still there.
std::optional<std::size_t> indexOf(const Level& level, WaypointRef ref);
/// In the world. It must be there.
Vec3 positionOf(const Level& level, WaypointRef ref);
/// Which end of its road it is, if it is one.
std::optional<RoadEnd> endOf(const Level& level, WaypointRef ref);
/// It and those of other roads that are at the same place.
std::vector<WaypointRef> waypointsAt(const Level& level, const WaypointIndex& index, WaypointRef ref);

/// At the point of the road that is nearest to `point`.
WaypointRef insertWaypoint(EditBuilder& edit, Id road, const Vec3& point);
/// `height` is above the terrain.
void moveWaypoint(EditBuilder& edit, WaypointRef ref, const Vec3& point, double height);
/// A road that is left with fewer than two goes too.
void removeWaypoints(EditBuilder& edit, const std::vector<WaypointRef>& refs);
void reverseRoad(EditBuilder& edit, Id road);
/// At a waypoint that is no end. A loop is opened there. `network` is that of the level before the edit.
void splitRoad(EditBuilder& edit, const RoadNetwork& network, WaypointRef at);
/// Two ends. The first one's road takes in the other's, and the ends of one road close it.
void joinRoads(EditBuilder& edit, WaypointRef kept, WaypointRef taken);
/// Two ends. Links them each way that they can be driven, or unlinks them. False if they cannot be either way.
bool toggleLink(EditBuilder& edit, WaypointRef a, WaypointRef b);

/// Changes a junction's settings, first making the entity that holds them if it has none.
Id editJunction(EditBuilder& edit, const RoadNetwork& network, const Junction& junction,
                const std::function<void(JunctionSettings&)>& modify);

}  // namespace grouser
