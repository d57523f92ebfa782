// Makes a level's terrain from a heightmap.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/maps/heightmap_file.h"
#include "simcore/level/fields/fields.h"
#include "simcore/level/level.h"

namespace grouser {

/// What the user says of a heightmap's scale. What is left out comes from the file, or else from the defaults.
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

/// Replaces the terrain, and settles roads, buildings and whatever stood on the ground onto it. A heightmap that knows
/// its place goes there if the level has a location and roads or buildings on it. Any other is centred on the origin.
/// `mapToCome` is the bounds of a map that is about to be imported, which counts as if it were there.
Edit importHeightmap(const Level& level, const Heightmap& map, const HeightmapScale& scale, const Box& mapToCome = {},
                     std::vector<std::string>* warnings = nullptr);

}  // namespace grouser
