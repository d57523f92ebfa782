// Imports an OpenStreetMap map into a level as one edit: roads, junction rules, buildings and scenery.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "importers/maps/osm_file.h"
#include "simcore/level/edit_builder.h"

namespace grouser {

struct MapOptions {
  Box area;  ///< The crop box, in the map's metres. If empty, the whole map is imported.
  bool serviceRoads = false;
  bool buildings = true;
  bool scenery = true;
};

struct ImportedMap {
  Edit edit;
  std::vector<std::string> notes;     ///< What was left out or changed.
  std::vector<std::string> warnings;  ///< What the user should look into.
  std::string summary;
  Box bounds;
};

/// An import in stages. Each is applied to a copy of the level, so that the next can read the result.
struct StagedImport {
  Level level;
  Edit edit;  ///< All the stages so far.

  void apply(const Edit& done);
  void stage(const std::function<void(EditBuilder&)>& work);
};

/// In metres, from west to east or from north to south.
inline constexpr double widestMap = 50000;

/// The traffic that an import gives to a level that has none: five cars for each kilometre of road, up to 300.
inline int usualCarsFor(double metres) { return static_cast<int>(std::min(metres / 200, 300.0)); }

/// Whether a terrain has never been shaped or painted.
bool isBlank(const Terrain& terrain);
/// A blank terrain grown to hold the box. Any other is returned as it is.
std::shared_ptr<const Terrain> terrainUnder(const std::shared_ptr<const Terrain>& terrain, const Box& box);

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
