#pragma once

#include <vector>

#include "importers/maps/street_graph.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Writes the streets as ordinary roads, one for each run of a style.
std::vector<Id> addRoads(EditBuilder& edit, StreetGraph& graph, Id group);

/// Gives the compiled roads' junctions the map's lights, signs and turn restrictions, and settles their dead ends.
void addJunctionRules(EditBuilder& edit, const MapData& map, const StreetGraph& graph, const RoadNetwork& network,
                      Id group, MapReport& report);

}  // namespace grouser
