// Reads a heightmap in any of its formats, with the files beside it that say where it lies.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/maps/geodesy.h"
#include "simcore/core/math.h"
#include "simcore/core/result.h"

namespace grouser {

/// What the pixels of a PNG or a RAW file stand for, which neither format says.
enum class HeightEncoding { Auto, Grey, TerrainRgb, Terrarium, Uint8, Uint16, Int16, Float32 };
inline std::vector<std::string> choiceNames(HeightEncoding) {
  return {"auto", "grey", "terrain-rgb", "terrarium", "uint8", "uint16", "int16", "float32"};
}

/// The affine map from pixels to coordinates, as in a world file.
struct Georeference {
  Vec2 first{0};  ///< The centre of the first pixel.
  Vec2 perColumn{1, 0};
  Vec2 perRow{0, -1};
  std::optional<CoordinateSystem> system;  ///< Without one, coordinates are metres from an unknown place.

  Vec2 at(const Vec2& pixel) const { return first + perColumn * pixel.x + perRow * pixel.y; }
};

/// Rows run from north (-Z) to south, and each from west (-X) to east.
struct Heightmap {
  int columns = 0;
  int rows = 0;
  std::vector<float> values;
  bool inMetres = false;  ///< If false, black is 0 and white is 1, and the user gives their heights.
  std::optional<Georeference> georeference;
  HeightEncoding encoding = HeightEncoding::Auto;  ///< As detected. Stays Auto for a self-describing format.
  std::vector<std::string> warnings;

  Vec2 lastPixel() const { return {columns - 1, rows - 1}; }
};

bool isHeightmapFile(const std::string& path);
bool isRawHeightmapFile(const std::string& path);
/// The encodings, besides Auto, that the user may choose for a file with this extension.
std::vector<HeightEncoding> encodingsFor(const std::string& path);

/// A RAW file is taken to be square, unless `columns` is given. Cells with no data are filled in.
Result<Heightmap> parseHeightmap(const std::string& bytes, const std::string& extension, int columns = 0,
                                 HeightEncoding encoding = HeightEncoding::Auto);
/// Also reads the world file and the .prj beside it.
Result<Heightmap> readHeightmap(const std::string& path, int columns = 0,
                                HeightEncoding encoding = HeightEncoding::Auto);

}  // namespace grouser
