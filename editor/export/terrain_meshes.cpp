#include "editor/export/terrain_meshes.h"

#include <algorithm>
#include <map>

#include "importers/model/image.h"

namespace grouser {
namespace {

static_assert(TerrainTile::side * TerrainTile::side <= UINT16_MAX);

/// The triangles of one material in one tile.
struct TileMesh {
  Mesh mesh;
  std::vector<int> vertexAt = std::vector<int>(TerrainTile::side * TerrainTile::side, -1);  ///< By grid point.
};

/// The colour map has a texel for each grid point, or for every second or third one and so on of a very large terrain.
int colourMapStride(const TerrainLayout& layout) {
  constexpr int mostCells = 2048;
  return (std::max(layout.cellsX, layout.cellsZ) + mostCells - 1) / mostCells;
}

glm::ivec2 colourMapSize(const TerrainLayout& layout) {
  const int stride = colourMapStride(layout);
  return (glm::ivec2(layout.cellsX, layout.cellsZ) + (stride - 1)) / stride + 1;
}

/// Each grid point has its material's colour, with rock showing through the first on steep slopes as in terrain.frag.
std::shared_ptr<const Image> colourMapOf(const Terrain& terrain, const std::vector<Material>& materials) {
  const Vec3f rock(0.52F, 0.48F, 0.43F);
  const TerrainLayout& layout = terrain.layout();
  const glm::ivec2 size = colourMapSize(layout);
  Pixels pixels{size.x, size.y};
  for (int i = 0; i < size.x * size.y; ++i) {
    const glm::ivec2 at =
        glm::min(glm::ivec2(i % size.x, i / size.x) * colourMapStride(layout), {layout.cellsX, layout.cellsZ});
    const Vec3f ground =
        materials[std::min<std::size_t>(terrain.material(at.x, at.y), materials.size() - 1)].colour.vector();
    const auto level = terrain.material(at.x, at.y) != 0
                           ? 1.F
                           : static_cast<float>(terrain.normalAt(terrain.vertex(at.x, at.y), layout.cellSize).y);
    const glm::u8vec3 texel(glm::round(glm::mix(rock, ground, glm::smoothstep(0.77F, 0.87F, level)) * 255.F));
    pixels.bytes.insert(pixels.bytes.end(), {texel.r, texel.g, texel.b, 255});
  }
  return std::make_shared<const Image>(Image{"terrain.png", encodePng(pixels)});
}

/// By material. A flat tile of one material becomes a single quad.
std::map<int, TileMesh> meshesOfTile(const Terrain& terrain, const glm::ivec2& place) {
  const TerrainLayout& layout = terrain.layout();
  constexpr double metresPerDetail = 32;
  const TerrainTile& tile = *terrain.tiles()[place.y * layout.tilesX() + place.x];
  const auto isEven = [](const auto& values) { return std::ranges::count(values, values[0]) == std::ssize(values); };
  const int stride = isEven(tile.heights) && isEven(tile.materials) ? TerrainTile::cells : 1;
  const glm::ivec2 low = place * TerrainTile::cells;
  const glm::ivec2 high = glm::min(low + TerrainTile::cells, {layout.cellsX, layout.cellsZ});
  const int lastMaterial = std::max(static_cast<int>(layout.materials.size()) - 1, 0);
  std::map<int, TileMesh> meshes;
  for (int z = low.y; z < high.y; z += stride) {
    for (int x = low.x; x < high.x; x += stride) {
      const int material = std::min<int>(terrain.material(x, z), lastMaterial);
      auto& [mesh, vertexAt] = meshes[material];
      mesh.material = material;
      for (const glm::ivec2 corner : {glm::ivec2(0, 0), {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}) {
        const glm::ivec2 at = glm::min(glm::ivec2(x, z) + corner * stride, high);
        int& vertex = vertexAt[(at.y - low.y) * TerrainTile::side + at.x - low.x];
        if (vertex < 0) {
          vertex = static_cast<int>(mesh.vertices.size());
          const Vec3 point = terrain.vertex(at.x, at.y);
          const Vec3 normal = stride > 1 ? upward : terrain.normalAt(point, layout.cellSize);
          const Vec2 onMap =
              (Vec2(at) / static_cast<double>(colourMapStride(layout)) + 0.5) / Vec2(colourMapSize(layout));
          mesh.vertices.push_back({point, normal, onMap, Vec2(point.x, point.z) / metresPerDetail});
        }
        mesh.indices.push_back(vertex);
      }
    }
  }
  return meshes;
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

std::vector<Material> mappedMaterials(const Terrain& terrain, std::vector<Material> materials) {
  const std::shared_ptr<const Image> map = colourMapOf(terrain, materials);
  for (Material& material : materials) {
    material.colour = {};
    material.texture = map;
    material.textureWrap = {Wrap::Clamp, Wrap::Clamp};
  }
  return materials;
}

void visitTerrainMeshes(const Terrain& terrain, const std::function<bool(const Mesh&)>& take) {
  for (int z = 0; z < terrain.layout().tilesZ(); ++z) {
    for (int x = 0; x < terrain.layout().tilesX(); ++x) {
      for (const auto& [material, tile] : meshesOfTile(terrain, {x, z})) {
        if (!take(tile.mesh)) return;
      }
    }
  }
}

}  // namespace grouser
