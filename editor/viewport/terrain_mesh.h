// Builds the mesh of a terrain tile at each level of detail, and measures each level's error.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

/// The number of levels of detail. At level `n`, a tile's mesh takes every 2^n-th grid point.
inline constexpr int terrainDetails = 7;

struct TileMeasure {
  CellRange cells;
  Box bounds;
  /// For each level of detail, how far it strays from the true surface or blurs the ground materials, in metres.
  std::array<double, terrainDetails> errors{};
};
TileMeasure measureTile(const Terrain& terrain, int tile);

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
  std::vector<std::uint32_t> indices;
};
/// Appends a tile's mesh, relative to `origin`. A skirt hides the cracks next to tiles of another level of detail.
void addTileMesh(TileMesh& mesh, const Vec3& origin, const Terrain& terrain, const TileMeasure& tile, int detail,
                 const std::vector<GroundPaint>& paints);

}  // namespace grouser
