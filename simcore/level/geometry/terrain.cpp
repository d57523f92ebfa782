#include "simcore/level/geometry/terrain.h"

#include <utility>

namespace grouser {

const std::shared_ptr<const TerrainTile>& TerrainTile::blank() {
  static const auto tile = std::make_shared<const TerrainTile>();
  return tile;
}

const FieldTable& TerrainLayout::fields() {
  static const FieldTable table{
      field("origin", &TerrainLayout::origin, "The corner with the least x and z, at height zero.")
          .in("m")
          .range(-1e7, 1e7),
      field("cell_size", &TerrainLayout::cellSize, "The side of one cell.").in("m").range(0.1, 1000),
      field("cells_x", &TerrainLayout::cellsX, "The number of cells along X.").range(1, 8192),
      field("cells_z", &TerrainLayout::cellsZ, "The number of cells along Z.").range(1, 8192),
      field("materials", &TerrainLayout::materials, "The ground materials that the tiles are painted with.")
          .refersTo(Target::GroundMaterial),
  };
  return table;
}

Terrain::Terrain(TerrainLayout layout, Tiles tiles) : Terrain(std::move(layout), std::move(tiles), nullptr) {}

Terrain::Terrain(TerrainLayout layout, Tiles tiles, const Terrain* before)
    : layout_(std::move(layout)), tiles_(std::move(tiles)), tilesX_(layout_.tilesX()), tilesZ_(layout_.tilesZ()) {
  tiles_.resize(static_cast<std::size_t>(tilesX_) * tilesZ_);
  ranges_.resize(tiles_.size(), Vec2f(0));
  Vec2f whole(std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest());
  for (std::size_t i = 0; i < tiles_.size(); ++i) {
    if (!tiles_[i]) tiles_[i] = TerrainTile::blank();
    if (before && i < before->tiles_.size() && before->tiles_[i] == tiles_[i]) {
      ranges_[i] = before->ranges_[i];
    } else if (tiles_[i] != TerrainTile::blank()) {
      const auto [low, high] = std::ranges::minmax(tiles_[i]->heights);
      ranges_[i] = {low, high};
    }
    whole = {std::min(whole.x, ranges_[i].x), std::max(whole.y, ranges_[i].y)};
  }
  bounds_ = {layout_.origin + upward * double{whole.x},
             layout_.origin + upward * double{whole.y} + Vec3(layout_.cellsX, 0, layout_.cellsZ) * layout_.cellSize};
}

std::shared_ptr<const Terrain> Terrain::generate(const TerrainLayout& layout,
                                                 const std::function<TerrainSample(double, double)>& sample) {
  Tiles tiles;
  for (int index = 0; index < layout.tilesX() * layout.tilesZ(); ++index) {
    auto tile = std::make_shared<TerrainTile>();
    for (int i = 0; i < TerrainTile::side * TerrainTile::side; ++i) {
      const int x = std::min(index % layout.tilesX() * TerrainTile::cells + i % TerrainTile::side, layout.cellsX);
      const int z = std::min(index / layout.tilesX() * TerrainTile::cells + i / TerrainTile::side, layout.cellsZ);
      const TerrainSample point = sample(layout.origin.x + x * layout.cellSize, layout.origin.z + z * layout.cellSize);
      tile->heights[i] = static_cast<float>(point.height - layout.origin.y);
      tile->materials[i] = static_cast<std::uint8_t>(point.material);
    }
    tiles.push_back(*tile == *TerrainTile::blank() ? nullptr : std::move(tile));
  }
  return std::make_shared<Terrain>(layout, std::move(tiles));
}

CellRange Terrain::cellsUnder(const Box& box) const {
  const auto cellOf = [&](double offset, int further, int count) {
    const double cell = offset / layout_.cellSize + further;
    return cell > 0 ? static_cast<int>(std::min<double>(cell, count)) : 0;
  };
  const Vec3 low = box.low - layout_.origin;
  const Vec3 high = box.high - layout_.origin;
  return {cellOf(low.x, 0, layout_.cellsX), cellOf(low.z, 0, layout_.cellsZ), cellOf(high.x, 1, layout_.cellsX),
          cellOf(high.z, 1, layout_.cellsZ)};
}

std::optional<TerrainSample> Terrain::levelOver(const CellRange& cells) const {
  const auto [tile, first] = locate(cells.x0, cells.z0);
  const int columns = cells.x1 - cells.x0;
  const int rows = cells.z1 - cells.z0;
  if (first % TerrainTile::side + columns > TerrainTile::cells || first / TerrainTile::side + rows > TerrainTile::cells)
    return {};
  static const TerrainTile* const blank = TerrainTile::blank().get();
  for (int z = 0; tile != blank && z <= rows; ++z) {
    for (int at = first + z * TerrainTile::side, last = at + columns; at <= last; ++at) {
      if (tile->heights[at] != tile->heights[first] || tile->materials[at] != tile->materials[first]) return {};
    }
  }
  return TerrainSample{layout_.origin.y + tile->heights[first], tile->materials[first]};
}

bool Terrain::covers(const Vec3& point) const {
  return point.x >= bounds_.low.x && point.x <= bounds_.high.x && point.z >= bounds_.low.z && point.z <= bounds_.high.z;
}

Vec3 Terrain::groundAt(const Vec3& point) const {
  const Vec3 grid = (point - layout_.origin) / layout_.cellSize;
  const double gridX = grid.x > 0 ? std::min<double>(grid.x, layout_.cellsX) : 0;
  const double gridZ = grid.z > 0 ? std::min<double>(grid.z, layout_.cellsZ) : 0;
  const int x = std::min(static_cast<int>(gridX), layout_.cellsX - 1);
  const int z = std::min(static_cast<int>(gridZ), layout_.cellsZ - 1);
  const double u = gridX - x;
  const double v = gridZ - z;
  const auto [tile, index] = locate(x, z);
  const double first = tile->heights[index];
  const double middle = tile->heights[index + (u > v ? 1 : TerrainTile::side)];
  const double last = tile->heights[index + TerrainTile::side + 1];
  return {point.x, layout_.origin.y + first + (middle - first) * std::max(u, v) + (last - middle) * std::min(u, v),
          point.z};
}

Vec3 Terrain::normalAt(const Vec3& point, double reach) const {
  const auto across = [&](const Vec3& axis) { return groundAt(point + axis * reach) - groundAt(point - axis * reach); };
  return glm::normalize(glm::cross(across(forward), across(leftward)));
}

std::optional<double> Terrain::intersect(const Ray& ray, double limit) const {
  const std::optional<Vec2> span = grouser::intersect(ray, bounds_.grown(1e-3));
  if (!span) return {};
  const double end = std::min(span->y, limit);
  const double stride = layout_.cellSize / std::max(glm::length(flat(ray.direction)), 1e-9);
  for (double start = span->x; start <= end; start += stride) {
    Box piece;
    piece.add(ray.at(start));
    piece.add(ray.at(std::min(start + stride, end)));
    const CellRange cells = cellsUnder(piece.grown(1e-6));
    double nearest = infinity;
    for (int z = cells.z0; z < cells.z1; ++z) {
      for (int x = cells.x0; x < cells.x1; ++x) {
        for (const Vec3& corner : {vertex(x + 1, z), vertex(x, z + 1)}) {
          nearest =
              std::min(nearest, grouser::intersect(ray, vertex(x, z), corner, vertex(x + 1, z + 1)).value_or(infinity));
        }
      }
    }
    if (nearest <= std::min(start + stride, end) + 1e-6) return nearest;
  }
  return {};
}

}  // namespace grouser
