// The roofs and the colours of a map's buildings.
#pragma once

#include "importers/maps/osm_file.h"
#include "simcore/level/building_settings.h"

namespace grouser {

/// Gives a building the roof and the colours of its tags. Without any, a small, low building is taken to have a pitched
/// roof. `area` is its footprint in m².
void dressBuilding(Building& building, const MapWay& way, double area);

}  // namespace grouser
