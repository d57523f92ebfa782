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
  std::vector<std::string> notes;  ///< What was left out or changed.
  std::string summary;
  Box bounds;
};

/// Adds a map to a level, with the middle of what is taken at the origin. Flat terrain grows to hold it.
Result<ImportedMap> importMap(const Level& level, MapData map, MapOptions options, ReadWatch* watch = nullptr);

}  // namespace grouser
