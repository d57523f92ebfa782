// Paints a map's land use onto the terrain as ground materials.
#pragma once

#include "importers/maps/osm_file.h"
#include "simcore/level/edit_builder.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// Only ground of the terrain's first material is painted, so that what the user has painted stays.
void paintLandUse(EditBuilder& edit, const MapData& map, const Box& area, const RoadNetwork& roads);

bool isWood(const Tags& tags);

}  // namespace grouser
