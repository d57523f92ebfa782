#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

/// At detail `n`, a tile's mesh takes every 2^n-th grid point.
inline constexpr int terrainDetails = 7;

struct TileMeasure {
  CellRange cells;
  Box bounds;
  /// How far, in metres, each detail strays from the true surface or blurs its painting.
  std::array<double, terrainDetails> errors{};
};
TileMeasure measureTile(const Terrain& terrain, int tile);

struct TileMesh {
  std::vector<Vec3f> vertices;  ///< Position, then normal, then colour.
  std::vector<std::uint32_t> indices;
};
/// With a skirt that hides the cracks toward neighbours of another detail.
void addTileMesh(TileMesh& mesh, const Vec3& origin, const Terrain& terrain, const TileMeasure& tile, int detail,
                 const std::vector<Colour>& colours);

}  // namespace grouser
