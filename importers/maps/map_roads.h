// Writes a StreetGraph into a level as road and junction entities.
#pragma once

#include <vector>

#include "importers/maps/street_graph.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Adds the streets as ordinary roads under `group`, one road for each run of pieces that share a RoadStyle.
std::vector<Id> addRoads(EditBuilder& edit, StreetGraph& graph, Id group);

/// Applies the map's lights, signs and turn restrictions to the junctions of `network`, and marks each dead end as open
/// or as a place to turn round.
void addJunctionRules(EditBuilder& edit, const MapData& map, const StreetGraph& graph, const RoadNetwork& network,
                      Id group, MapReport& report);

}  // namespace grouser
