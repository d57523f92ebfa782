#include "editor/export/terrain_meshes.h"

#include <algorithm>
#include <map>

namespace grouser {
namespace {

constexpr int tilesInBlock = 3;  ///< Along each side.
constexpr int blockSide = tilesInBlock * TerrainTile::cells + 1;
static_assert(blockSide * blockSide <= UINT16_MAX);

/// The triangles of one material in one block.
struct BlockMesh {
  Mesh mesh;
  std::vector<int> vertexAt = std::vector<int>(blockSide * blockSide, -1);  ///< By grid point.
};

/// Adds a tile's triangles to its block's meshes. A flat tile of one material becomes a single quad.
void addTile(std::map<int, BlockMesh>& meshes, const Terrain& terrain, const glm::ivec2& place,
             const glm::ivec2& blockLow) {
  constexpr double metresPerUv = 10;
  const TerrainLayout& layout = terrain.layout();
  const TerrainTile& tile = *terrain.tiles()[place.y * layout.tilesX() + place.x];
  const auto isEven = [](const auto& values) { return std::ranges::count(values, values[0]) == std::ssize(values); };
  const int stride = isEven(tile.heights) && isEven(tile.materials) ? TerrainTile::cells : 1;
  const glm::ivec2 low = place * TerrainTile::cells;
  const glm::ivec2 high = glm::min(low + TerrainTile::cells, {layout.cellsX, layout.cellsZ});
  const int lastMaterial = std::max(static_cast<int>(layout.materials.size()) - 1, 0);
  for (int z = low.y; z < high.y; z += stride) {
    for (int x = low.x; x < high.x; x += stride) {
      auto& [mesh, vertexAt] = meshes[std::min<int>(terrain.material(x, z), lastMaterial)];
      for (const glm::ivec2 corner : {glm::ivec2(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
        const glm::ivec2 at = glm::min(glm::ivec2(x, z) + corner * stride, high);
        int& vertex = vertexAt[(at.y - blockLow.y) * blockSide + at.x - blockLow.x];
        if (vertex < 0) {
          vertex = static_cast<int>(mesh.vertices.size());
          const Vec3 point = terrain.vertex(at.x, at.y);
          mesh.vertices.push_back({point, stride > 1 ? upward : terrain.normalAt(point, layout.cellSize),
                                   Vec2(point.x, point.z) / metresPerUv});
        }
        mesh.indices.push_back(vertex);
      }
    }
  }
}

}  // namespace

std::vector<Material> terrainMaterials(const Level& level) {
  std::vector<Material> materials;
  for (const Id id : level.terrain()->layout().materials) {
    const GroundMaterial& ground = level.settings().groundMaterial(id);
    materials.push_back({.name = ground.name, .colour = ground.colour, .twoSided = false, .roughness = 1});
  }
  if (materials.empty()) materials.emplace_back();
  return materials;
}

void visitTerrainMeshes(const Terrain& terrain, const std::function<bool(const Mesh&)>& take) {
  const glm::ivec2 tiles(terrain.layout().tilesX(), terrain.layout().tilesZ());
  for (int blockZ = 0; blockZ < tiles.y; blockZ += tilesInBlock) {
    for (int blockX = 0; blockX < tiles.x; blockX += tilesInBlock) {
      std::map<int, BlockMesh> meshes;
      for (int z = blockZ; z < std::min(blockZ + tilesInBlock, tiles.y); ++z) {
        for (int x = blockX; x < std::min(blockX + tilesInBlock, tiles.x); ++x)
          addTile(meshes, terrain, {x, z}, glm::ivec2(blockX, blockZ) * TerrainTile::cells);
      }
      for (auto& [material, block] : meshes) {
        block.mesh.material = material;
        if (!take(block.mesh)) return;
      }
    }
  }
}

}  // namespace grouser
