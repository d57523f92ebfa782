// Gives the junctions between imported OpenDRIVE roads the turns, signs and lights that the file has.
#pragma once

#include "importers/opendrive/strand_roads.h"
#include "simcore/level/roads/network.h"

namespace grouser::xodr {

/// Adds an entity under `group` for each junction of `network` whose default rules differ from the file's.
void addJunctionSettings(EditBuilder& edit, const Document& document, const RoadGraph& graph,
                         const PlacedStrands& placed, const RoadNetwork& network, Id group);

/// Counts the file's turns that cars cannot make in `network`, and its roads that lie wholly within a junction there.
void reportLosses(const RoadGraph& graph, const PlacedStrands& placed, const RoadNetwork& network, MapReport& report);

}  // namespace grouser::xodr
