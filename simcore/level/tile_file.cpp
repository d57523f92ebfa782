#include "simcore/level/tile_file.h"

#include <bit>
#include <cstring>

namespace grouser {
namespace {

constexpr std::string_view tileMagic = "GRTILE01";
static_assert(std::endian::native == std::endian::little, "tiles are stored little-endian");

}  // namespace

std::string encodeTile(const TerrainTile& tile) {
  return std::string(tileMagic)
      .append(reinterpret_cast<const char*>(tile.heights.data()), sizeof tile.heights)
      .append(reinterpret_cast<const char*>(tile.materials.data()), sizeof tile.materials);
}

Result<std::shared_ptr<const TerrainTile>> decodeTile(const std::string& bytes) {
  auto tile = std::make_shared<TerrainTile>();
  if (!bytes.starts_with(tileMagic) ||
      bytes.size() != tileMagic.size() + sizeof tile->heights + sizeof tile->materials) {
    return failure("it is not a terrain tile, or is cut short");
  }
  std::memcpy(tile->heights.data(), bytes.data() + tileMagic.size(), sizeof tile->heights);
  std::memcpy(tile->materials.data(), bytes.data() + tileMagic.size() + sizeof tile->heights, sizeof tile->materials);
  for (const float height : tile->heights) {
    if (!(std::abs(height) < 1e6F)) return failure("it holds a height that is not a number, or is beyond 1000 km");
  }
  return tile;
}

}  // namespace grouser
