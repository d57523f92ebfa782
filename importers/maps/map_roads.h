// Writes a StreetGraph into a level as road and junction entities.
#pragma once

#include <vector>

#include "importers/maps/street_graph.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Douglas-Peucker line simplification: appends to `kept` the indices after `first`, up to `last`, that are needed to
/// stay within `tolerance` metres. Also keeps waypoints close enough that the spline through them does not bulge.
void keepWaypoints(std::vector<int>& kept, const std::vector<Vec3>& line, int first, int last, double tolerance);
/// Adds an entity under `group` that gives a junction its rules.
void putJunction(EditBuilder& edit, const RoadNetwork& network, const Junction& junction, JunctionSettings rules,
                 Id group);

/// Adds the streets as ordinary roads under `group`, one road for each run of pieces that share a RoadStyle.
std::vector<Id> addRoads(EditBuilder& edit, StreetGraph& graph, Id group);

/// Applies the map's lights, signs and turn restrictions to the junctions of `network`, and marks each dead end as open
/// or as a place to turn round.
void addJunctionRules(EditBuilder& edit, const MapData& map, const StreetGraph& graph, const RoadNetwork& network,
                      Id group, MapReport& report);

}  // namespace grouser
