// Imports an OpenStreetMap map into a level as one edit: roads, junction rules and buildings.
#pragma once

#include <string>
#include <vector>

#include "importers/maps/osm_file.h"
#include "simcore/level/level.h"

namespace grouser {

struct MapOptions {
  Box area;  ///< The crop box, in the map's metres. If empty, the whole map is imported.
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

/// The location that a map gives to a level's origin: the middle of the cropped area, or else of the file's declared
/// bounds, since a heightmap is usually downloaded for that same box and ways often run far beyond it.
/// `onHeightmap` says that the level has such a heightmap.
GeoLocation locationOf(const MapData& map, const Box& area, bool onHeightmap);

/// Adds a map to a level, where the level's location puts it. A level that has none takes the map's. Flat terrain
/// grows to hold the map.
Result<ImportedMap> importMap(const Level& level, MapData map, MapOptions options, ReadWatch* watch = nullptr);

}  // namespace grouser
