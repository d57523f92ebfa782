// The decoders of the heightmap formats. Each gives the pixels in the file's order, with NaN where there is no data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>

#include "importers/maps/heightmap_file.h"

namespace grouser {

inline constexpr int mostHeightmapPixels = 8193;  ///< Along a side.
/// No land or sea floor is further than this from sea level, in metres.
inline constexpr float furthestFromSeaLevel = 2e4;
inline constexpr float noHeight = std::numeric_limits<float>::quiet_NaN();

Result<> checkHeightmapSize(std::size_t columns, std::size_t rows);
/// Whether a height in metres is one of the marks that files use for no data without declaring it.
bool isNoDataMark(float height);
/// Fills voids ring by ring from their edges, each cell with the mean of its known neighbours. A lake or a sea thus
/// stays at the height of its shore.
void fillVoids(Heightmap& map);

Result<Heightmap> decodeRawHeights(const std::string& bytes, const std::string& extension, int columns,
                                   HeightEncoding encoding);
/// Decodes an SRTM .hgt tile. The result has no georeference, since that comes from the file's name.
Result<Heightmap> decodeHgtHeights(const std::string& bytes);
Result<Heightmap> decodePngHeights(const std::string& bytes, HeightEncoding encoding);
/// Decodes 8-bit RGBA pixels as grey levels, Terrain-RGB or Terrarium.
Heightmap decodeColourHeights(int columns, int rows, std::span<const std::uint8_t> rgba, HeightEncoding encoding);
Result<Heightmap> decodeTiffHeights(const std::string& bytes);
Result<Heightmap> decodeAsciiGrid(const std::string& bytes);

}  // namespace grouser
