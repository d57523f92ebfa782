// The terrain: a heightfield with a ground material at each grid point, stored in shared, immutable tiles.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "simcore/level/fields/fields.h"

namespace grouser {

/// A square of terrain. Neighbours repeat their shared edge, so that each cell lies within one tile.
struct TerrainTile {
  static constexpr int cells = 64;
  static constexpr int side = cells + 1;

  std::array<float, side * side> heights{};           ///< Row by row along X.
  std::array<std::uint8_t, side * side> materials{};  ///< Indices into TerrainLayout::materials.

  /// The shared tile that is flat at height zero and has only the first material. Files leave such tiles out.
  static const std::shared_ptr<const TerrainTile>& blank();
  bool operator==(const TerrainTile&) const = default;
};

struct TerrainLayout : Record {
  Vec3 origin{-512, 0, -512};
  double cellSize = 2;
  int cellsX = 512;
  int cellsZ = 512;
  std::vector<Id> materials;

  int tilesX() const { return (cellsX + TerrainTile::cells - 1) / TerrainTile::cells; }
  int tilesZ() const { return (cellsZ + TerrainTile::cells - 1) / TerrainTile::cells; }
  bool operator==(const TerrainLayout&) const = default;
  static const FieldTable& fields();
};

struct TerrainSample {
  double height = 0;
  int material = 0;
};

/// The cells from (x0, z0) up to but not including (x1, z1).
struct CellRange {
  int x0 = 0, z0 = 0, x1 = 0, z1 = 0;
};

/// An immutable heightfield. Each cell is two triangles, split from its (x, z) corner to its (x + 1, z + 1) corner.
class Terrain {
 public:
  using Tiles = std::vector<std::shared_ptr<const TerrainTile>>;

  /// `tiles` go row by row along X. Missing and null ones are blank.
  explicit Terrain(TerrainLayout layout = {}, Tiles tiles = {});
  /// As above, but reuses the height ranges of the tiles that `before` shares.
  Terrain(TerrainLayout layout, Tiles tiles, const Terrain* before);
  static std::shared_ptr<const Terrain> generate(const TerrainLayout& layout,
                                                 const std::function<TerrainSample(double x, double z)>& sample);

  const TerrainLayout& layout() const { return layout_; }
  const Tiles& tiles() const { return tiles_; }
  const Box& bounds() const { return bounds_; }

  /// A grid point, from (0, 0) to (cellsX, cellsZ).
  Vec3 vertex(int x, int z) const {
    return layout_.origin + Vec3(x * layout_.cellSize, storedHeights(x, x, z)[0], z * layout_.cellSize);
  }
  /// Heights relative to the origin in row `z`, from `x` up to `lastX` or the end of the tile.
  std::span<const float> storedHeights(int x, int lastX, int z) const {
    const auto [tile, index] = locate(x, z);
    return std::span(tile->heights)
        .subspan(index, std::min(lastX - x + 1, TerrainTile::side - index % TerrainTile::side));
  }
  const std::uint8_t& material(int x, int z) const {
    const auto [tile, index] = locate(x, z);
    return tile->materials[index];
  }
  CellRange cellsUnder(const Box& box) const;
  /// The height and the material that all the grid points of some cells share, if they do and lie in one tile.
  std::optional<TerrainSample> levelOver(const CellRange& cells) const;

  bool covers(const Vec3& point) const;
  /// The surface point directly above or below `point`. Outside the terrain, the nearest edge's height is used.
  Vec3 groundAt(const Vec3& point) const;
  /// The surface normal, by central differences over `reach` metres each way.
  Vec3 normalAt(const Vec3& point, double reach) const;
  std::optional<double> intersect(const Ray& ray, double limit = infinity) const;

 private:
  std::pair<const TerrainTile*, int> locate(int x, int z) const {
    const int tileX = std::min<int>(static_cast<unsigned>(x) / TerrainTile::cells, tilesX_ - 1);
    const int tileZ = std::min<int>(static_cast<unsigned>(z) / TerrainTile::cells, tilesZ_ - 1);
    return {tiles_[tileZ * tilesX_ + tileX].get(),
            (z - tileZ * TerrainTile::cells) * TerrainTile::side + x - tileX * TerrainTile::cells};
  }

  TerrainLayout layout_;
  Tiles tiles_;
  int tilesX_;
  int tilesZ_;
  std::vector<Vec2f> ranges_;  ///< For each tile, its least and greatest height.
  Box bounds_;
};

}  // namespace grouser
