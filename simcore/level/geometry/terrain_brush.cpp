#include "simcore/level/geometry/terrain_brush.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

namespace grouser {

std::shared_ptr<const Terrain> changeTerrain(
    const Terrain& terrain, const Box& area,
    const std::function<TerrainSample(const Vec3& point, int material)>& change) {
  constexpr int cells = TerrainTile::cells;
  const TerrainLayout& layout = terrain.layout();
  const CellRange range = terrain.cellsUnder(area);
  Terrain::Tiles tiles = terrain.tiles();
  for (int index = 0; index < std::ssize(tiles); ++index) {
    const glm::ivec2 corner(index % layout.tilesX() * cells, index / layout.tilesX() * cells);
    const glm::ivec2 low = glm::max(corner, {range.x0, range.z0});
    const glm::ivec2 high = glm::min(corner + cells, {range.x1, range.z1});
    if (low.x > high.x || low.y > high.y) continue;
    auto tile = std::make_shared<TerrainTile>(*tiles[index]);
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) {
        const Vec3 point = terrain.vertex(x, z);
        const TerrainSample sample = change(point, terrain.material(x, z));
        const int at = (z - corner.y) * TerrainTile::side + x - corner.x;
        if (sample.height != point.y)
          tile->heights[at] = static_cast<float>(std::clamp(sample.height - layout.origin.y, -1e5, 1e5));
        tile->materials[at] = static_cast<std::uint8_t>(sample.material);
      }
    }
    if (*tile != *tiles[index]) tiles[index] = *tile == *TerrainTile::blank() ? TerrainTile::blank() : std::move(tile);
  }
  return std::make_shared<const Terrain>(layout, std::move(tiles), &terrain);
}

}  // namespace grouser
