// Writes a terrain as a heightmap for other programs.
#pragma once

#include <string>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

struct HeightmapFile {
  std::string bytes;
  std::string worldFile;  ///< Of a .raw, whose rows run the other way. With it, the file imports the right way round.
  std::string note;       ///< The size and the heights, which the file does not hold.
};

/// "png" and "r16" have a pixel for each grid point, and their first row in the north. "raw" is for Unity: a square
/// of 2ⁿ + 1 pixels with its first row in the south.
HeightmapFile heightmapFile(const Terrain& terrain, const std::string& extension, const std::string& credits);

}  // namespace grouser
