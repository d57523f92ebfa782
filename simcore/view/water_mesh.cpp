#include "simcore/view/water_mesh.h"

#include "simcore/level/geometry/primitives.h"
#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

/// At this depth, in metres, the bed can no longer be seen.
constexpr double murkyDepth = 2.6;

class WaterMesher {
 public:
  WaterMesher(const WaterBody& water, const Terrain& terrain)
      : water_(water),
        terrain_(terrain),
        cells_(terrain.cellsUnder(water.bounds())),
        origin_(flat(terrain.vertex((cells_.x0 + cells_.x1) / 2, (cells_.z0 + cells_.z1) / 2)) +
                upward * water.bounds().high.y) {}

  Appearance make() {
    addSquares(cells_, TerrainTile::cells);
    if (water_.isSea()) addOpenSea();
    if (mesh_.indices.empty()) return {};
    const Material material{.name = "Water",
                            .colour = water_.colour(),
                            .roughness = 0.1F,
                            .alpha = 0.94F,
                            .blends = true,
                            .isWater = true,
                            .keepsDetail = true};
    return {modelOf({std::move(mesh_)}, {material}), {origin_}};
  }

 private:
  struct Corner {
    Vec3 ground{0};
    std::optional<WaterSurface> surface;

    double depth() const { return surface ? surface->height - ground.y : 0; }
    double murk() const { return std::sqrt(std::clamp(depth() / murkyDepth, 0.0, 1.0)); }
  };

  Corner cornerAt(int x, int z) const {
    const Vec3 ground = terrain_.vertex(x, z);
    return {ground, ground.y < water_.bounds().high.y ? water_.surfaceAt(ground) : std::nullopt};
  }

  /// The corners run anticlockwise, seen from above. A dry one takes the surface of a wet one.
  void addQuad(const std::array<Corner, 4>& corners) {
    const Corner& deepest = *std::ranges::max_element(corners, {}, &Corner::depth);
    if (deepest.depth() <= 0) return;
    const auto first = static_cast<std::uint32_t>(mesh_.vertices.size());
    for (const Corner& corner : corners) {
      const WaterSurface surface = corner.surface.value_or(*deepest.surface);
      mesh_.vertices.push_back({flat(corner.ground) + upward * surface.height - origin_,
                                upward,
                                Vec2(surface.current.x, surface.current.z),
                                Vec2(0),
                                {255, 255, 255, 255 * corner.murk()}});
    }
    mesh_.indices.insert(mesh_.indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
  }

  /// Divides cells into squares. One of level ground is dry throughout, or is one quad of sea.
  void addSquares(const CellRange& cells, int side) {
    constexpr int block = 8;
    for (int z = cells.z0; z < cells.z1; z += side) {
      for (int x = cells.x0; x < cells.x1; x += side) {
        const CellRange square{x, z, std::min(x + side, cells.x1), std::min(z + side, cells.z1)};
        const std::optional<TerrainSample> level = terrain_.levelOver(square);
        if (level && level->height >= water_.bounds().high.y) continue;
        if (level && water_.isSea()) {
          addQuad({cornerAt(x, z), cornerAt(x, square.z1), cornerAt(square.x1, square.z1), cornerAt(square.x1, z)});
        } else {
          side > block ? addSquares(square, block) : addBlock(square);
        }
      }
    }
  }

  /// A block that is level and evenly murky throughout needs only one quad.
  void addBlock(const CellRange& block) {
    const int columns = block.x1 - block.x0 + 1;
    std::vector<Corner> corners;
    for (int z = block.z0; z <= block.z1; ++z) {
      for (int x = block.x0; x <= block.x1; ++x) corners.push_back(cornerAt(x, z));
    }
    const auto isPlain = [&](const Corner& corner) {
      return corner.depth() > 0 && std::abs(corner.murk() - corners[0].murk()) < 0.02 &&
             corner.surface->height == origin_.y && corner.surface->current == Vec3(0);
    };
    if (std::ranges::all_of(corners, isPlain))
      return addQuad({corners[0], corners[corners.size() - columns], corners.back(), corners[columns - 1]});
    for (int i = 0; i + columns < std::ssize(corners); ++i) {
      if (i % columns + 1 < columns)
        addQuad({corners[i], corners[i + columns], corners[i + columns + 1], corners[i + 1]});
    }
  }

  /// Strips run straight out from the terrain's edge, wherever that is under water.
  void addOpenSea() {
    constexpr double reach = 6000;
    constexpr int stride = 4;
    const std::array<glm::ivec2, 4> ends{{{0, 0}, {cells_.x1, 0}, {cells_.x1, cells_.z1}, {0, cells_.z1}}};
    const auto beyond = [](Corner corner, const Vec3& out) { return corner.ground += out * reach, corner; };
    for (int side = 0; side < 4; ++side) {
      const glm::ivec2 from = ends[side], to = ends[(side + 1) % 4], step = glm::sign(to - from);
      const Vec3 along(step.x, 0, step.y), out = leftOf(along);
      const int length = std::abs(to.x - from.x) + std::abs(to.y - from.y);
      const auto at = [&](int i) {
        return cornerAt(from.x + step.x * std::min(i, length), from.y + step.y * std::min(i, length));
      };
      for (int i = 0; i < length; i += stride)
        addQuad({at(i), at(i + stride), beyond(at(i + stride), out), beyond(at(i), out)});
      const Corner corner = at(length);
      addQuad({corner, beyond(corner, along), beyond(corner, along + out), beyond(corner, out)});
    }
  }

  const WaterBody& water_;
  const Terrain& terrain_;
  CellRange cells_;
  Vec3 origin_;
  Mesh mesh_;
};

}  // namespace

Appearance lookOfWater(const WaterBody& water, const Terrain& terrain) { return WaterMesher(water, terrain).make(); }

}  // namespace grouser
