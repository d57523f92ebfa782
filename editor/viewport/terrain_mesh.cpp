// Geomipmapping: each level of detail halves a tile's grid. A level's error is its largest height difference from the
// full grid, or a penalty for blurred ground materials if that is larger. Skirts hide the cracks between levels.
#include "editor/viewport/terrain_mesh.h"

namespace grouser {

TileMeasure measureTile(const Terrain& terrain, int tile) {
  const TerrainLayout& layout = terrain.layout();
  const int x0 = tile % layout.tilesX() * TerrainTile::cells;
  const int z0 = tile / layout.tilesX() * TerrainTile::cells;
  TileMeasure measure{
      {x0, z0, std::min(x0 + TerrainTile::cells, layout.cellsX), std::min(z0 + TerrainTile::cells, layout.cellsZ)}};
  const CellRange& cells = measure.cells;
  measure.bounds.add(terrain.vertex(x0, z0));
  measure.bounds.add(terrain.vertex(cells.x1, cells.z1));
  if (terrain.tiles()[tile] == TerrainTile::blank()) return measure;

  for (int z = z0; z <= cells.z1; ++z) {
    for (int x = x0; x <= cells.x1; ++x) {
      measure.bounds.add(terrain.vertex(x, z));
      for (int detail = 1; detail < terrainDetails; ++detail) {
        const int stride = 1 << detail;
        const glm::ivec2 low(x / stride * stride, z / stride * stride);
        const glm::ivec2 high(std::min(low.x + stride, cells.x1), std::min(low.y + stride, cells.z1));
        const Vec2 share = Vec2(x - low.x, z - low.y) / Vec2(glm::max(high - low, 1));
        const double first = terrain.vertex(low.x, low.y).y;
        const double middle = (share.x > share.y ? terrain.vertex(high.x, low.y) : terrain.vertex(low.x, high.y)).y;
        const double coarse = first + (middle - first) * std::max(share.x, share.y) +
                              (terrain.vertex(high.x, high.y).y - middle) * std::min(share.x, share.y);
        const double blur =
            terrain.material(x, z) == terrain.material(low.x, low.y) ? 0 : 0.1 * stride * layout.cellSize;
        measure.errors[detail] = std::max({measure.errors[detail], std::abs(coarse - terrain.vertex(x, z).y), blur});
      }
    }
  }
  return measure;
}

void addTileMesh(TileMesh& mesh, const Vec3& origin, const Terrain& terrain, const TileMeasure& tile, int detail,
                 const std::vector<GroundPaint>& paints) {
  const int stride = 1 << detail;
  const CellRange& cells = tile.cells;
  // The skirt is an extra row or column on each side, which repeats the edge lower down.
  const int columns = (cells.x1 - cells.x0 + stride - 1) / stride + 3;
  const int rows = (cells.z1 - cells.z0 + stride - 1) / stride + 3;
  const double skirt = 0.02 + std::min(tile.errors.back(), 2 * terrain.layout().cellSize * stride);
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const int x = std::clamp(cells.x0 + (column - 1) * stride, cells.x0, cells.x1);
      const int z = std::clamp(cells.z0 + (row - 1) * stride, cells.z0, cells.z1);
      const bool hangs = row == 0 || column == 0 || row == rows - 1 || column == columns - 1;
      const Vec3 point = terrain.vertex(x, z);
      const auto material = static_cast<std::size_t>(terrain.material(x, z));
      mesh.vertices.push_back({point - origin - upward * (hangs ? skirt : 0),
                               terrain.normalAt(point, terrain.layout().cellSize),
                               material < paints.size() ? paints[material] : GroundPaint()});
      if (row == 0 || column == 0) continue;
      const std::uint32_t at = first + row * columns + column;
      const std::uint32_t back = at - columns;
      mesh.indices.insert(mesh.indices.end(), {back - 1, at, back, back - 1, at - 1, at});
    }
  }
}

}  // namespace grouser
