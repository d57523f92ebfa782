#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "simcore/base/fields.h"
#include "simcore/base/result.h"
#include "simcore/level/level.h"

namespace grouser {

/// Rows run from north (-Z) to south, and each from west (-X) to east. An 8-bit file's values are stretched to 16 bits.
struct Heightmap {
  int columns = 0;
  int rows = 0;
  std::vector<std::uint16_t> values;
};

/// What a heightmap's file does not say.
struct HeightmapScale : Record {
  double width = 1000;
  std::optional<double> length;
  double lowest = 0;
  double highest = 100;

  static const FieldTable& fields();
};

bool isHeightmapFile(const std::string& path);
/// A RAW file is taken to be square, unless `columns` is given.
Result<Heightmap> parseHeightmap(const std::string& bytes, const std::string& extension, int columns = 0);
Result<Heightmap> readHeightmap(const std::string& path, int columns = 0);
/// Replaces the terrain, about the origin. Roads, buildings and whatever stood on the ground settle onto it.
Edit importHeightmap(const Level& level, const Heightmap& map, const HeightmapScale& scale, bool roadsFollow = false);
/// With the scale that brings it back.
std::pair<Heightmap, HeightmapScale> heightmapOf(const Terrain& terrain);

}  // namespace grouser
