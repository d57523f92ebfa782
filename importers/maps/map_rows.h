// Makes a map's trees, woods, walls, fences and street lamps, as rows.
#pragma once

#include "importers/maps/osm_file.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Call it after the water is there, in which no tree should stand.
void addMapRows(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads);

}  // namespace grouser
