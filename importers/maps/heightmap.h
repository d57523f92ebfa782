// Makes a level's terrain from a heightmap.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/maps/heightmap_file.h"
#include "simcore/level/fields/fields.h"
#include "simcore/level/level.h"

namespace grouser {

/// The user's settings for a heightmap's scale, in metres. Unset values come from the file, or else from the defaults.
struct HeightmapScale : Record {
  std::optional<double> width;
  std::optional<double> length;
  std::optional<double> lowest;
  std::optional<double> highest;

  static constexpr double defaultWidth = 1000;
  static constexpr double defaultHighest = 100;
  static const FieldTable& fields();
};

/// In metres from the first pixel to the last, west to east and north to south, if the file says.
std::optional<Vec2> groundSizeOf(const Heightmap& map);

/// Replaces the terrain, and moves roads, buildings and other objects on the ground onto the new surface. A
/// georeferenced heightmap is aligned with the level's location if the level has one and has roads or buildings.
/// Otherwise the heightmap is centred on the origin.
/// `mapToCome` is the bounds of a map that is about to be imported, which is treated as already present.
Edit importHeightmap(const Level& level, const Heightmap& map, const HeightmapScale& scale, const Box& mapToCome = {},
                     std::vector<std::string>* warnings = nullptr);

}  // namespace grouser
