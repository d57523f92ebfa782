// Makes the sea, its quays, lakes and rivers from a map.
#pragma once

#include "importers/maps/osm_file.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Digs their beds too. Call it after the land use is painted, which tells a quay from a natural shore.
void addMapWater(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads);

}  // namespace grouser
