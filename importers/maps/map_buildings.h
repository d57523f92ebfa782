// Turns the building outlines of an OpenStreetMap file into a level's buildings.
#pragma once

#include "importers/maps/street_graph.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Adds the buildings within `area`, or all of them if `area` is empty. Outlines are cut back from the roads, and a
/// passage is opened where a road runs through a building.
void addBuildings(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& network,
                  const Terrain& terrain, MapReport& report);

}  // namespace grouser
