#pragma once

#include "importers/maps/street_graph.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Adds the buildings within `area`, or all if that is empty, cut back from the roads and open where one passes
/// through.
void addBuildings(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& network,
                  const Terrain& terrain, MapReport& report);

}  // namespace grouser
