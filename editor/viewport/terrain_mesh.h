// Builds the mesh of a terrain tile at each level of detail.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <vector>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

/// The number of levels of detail. Each allows twice the error of the one before.
inline constexpr int terrainDetails = 14;
/// The coarsest level of detail that strays no further than `metres` from the true surface, or else the finest.
int terrainDetailFor(const Terrain& terrain, double metres);

/// A flag for each grid point of a tile, row by row along X.
using TilePoints = std::bitset<TerrainTile::side * TerrainTile::side>;

struct TileMeasure {
  CellRange cells;
  Box bounds;
  /// For each square of the tile's quadtree, the first level of detail that need not divide it. Empty if none does.
  std::vector<std::uint8_t> wholeFrom;
  std::array<int, terrainDetails> squares{};  ///< How many each level of detail draws.
};
/// At the `paved` points, an error counts `pavedWeight` times.
TileMeasure measureTile(const Terrain& terrain, int tile, const TilePoints& paved, double pavedWeight);

/// How the vertices of one ground material look.
struct GroundPaint {
  Vec3f colour{0.5F};
  float texture = -1;  ///< Which of the shader's textures, or -1, or -2 if rock may show through it.
};

struct TileMesh {
  struct Corner {
    Vec3f position;
    Vec3f normal;
    GroundPaint paint;
  };

  std::vector<Corner> vertices;
  /// The triangles that show no texture, and those that do. The first kind has a much cheaper shader.
  std::array<std::vector<std::uint32_t>, 2> indices;
};
/// Appends a tile's mesh, relative to `origin`. A skirt hides the cracks next to tiles of another level of detail.
void addTileMesh(TileMesh& mesh, const Vec3& origin, const Terrain& terrain, const TileMeasure& tile, int detail,
                 const std::vector<GroundPaint>& paints);

}  // namespace grouser
