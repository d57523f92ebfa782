// Writes a terrain as a 16-bit heightmap for other programs.
#pragma once

#include <string>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

struct HeightmapFile {
  std::string bytes;
  std::string worldFile;  ///< The .rww sidecar of a .raw, which tells the importer that the rows start in the south.
  std::string note;       ///< For the user: the size and the height range, which the file does not hold.
};

/// "png" and "r16" have a pixel for each grid point, and their first row in the north. "raw" is for Unity: a square
/// of 2ⁿ + 1 pixels with its first row in the south.
HeightmapFile heightmapFile(const Terrain& terrain, const std::string& extension, const std::string& credits);

}  // namespace grouser
