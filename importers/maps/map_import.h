#pragma once

#include <string>
#include <vector>

#include "importers/maps/osm_file.h"
#include "simcore/level/level.h"

namespace grouser {

struct MapOptions {
  Box area;  ///< In the map's metres. Empty takes it all.
  bool serviceRoads = false;
  bool buildings = true;
};

struct ImportedMap {
  Edit edit;
  std::vector<std::string> notes;     ///< What was left out or changed.
  std::vector<std::string> warnings;  ///< What the user should look into.
  std::string summary;
  Box bounds;
};

/// The bounds of what is imported, in the map's metres.
Box takenFrom(const MapData& map, const Box& area);

/// The place that a level's origin gets from a map: the middle of the cropped area, or else of the bounds that the
/// file declares, since a heightmap is downloaded for the same box. Ways often run on far beyond those bounds.
/// `onHeightmap` says that such a heightmap is in use.
GeoLocation locationOf(const MapData& map, const Box& area, bool onHeightmap);

/// Adds a map to a level, where the level's location puts it. A level that has none takes the map's. Flat terrain
/// grows to hold the map.
Result<ImportedMap> importMap(const Level& level, MapData map, MapOptions options, ReadWatch* watch = nullptr);

}  // namespace grouser
