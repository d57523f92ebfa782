// A sparse uniform grid for finding items near a point on the ground plane.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "simcore/core/math.h"

namespace grouser {

/// Finds items by their place on the ground plane.
template <class Item>
class SpatialGrid {
 public:
  explicit SpatialGrid(double cellSize) : cellSize_(cellSize) {}

  void insert(const Vec3& point, const Item& item) { cells_[key(cellOf(point))].push_back(item); }

  /// Visits every item within `radius`, and some that are a little further.
  template <class Visit>
  void visitNear(const Vec3& point, double radius, Visit&& visit) const {
    const glm::ivec2 low = cellOf(point - radius);
    const glm::ivec2 high = cellOf(point + radius);
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) {
        const auto cell = cells_.find(key({x, z}));
        if (cell == cells_.end()) continue;
        for (const Item& item : cell->second) visit(item);
      }
    }
  }

 private:
  glm::ivec2 cellOf(const Vec3& point) const {
    return glm::clamp(glm::floor(Vec2(point.x, point.z) / cellSize_), -1e9, 1e9);
  }
  static std::uint64_t key(glm::ivec2 cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32 | static_cast<std::uint32_t>(cell.y);
  }

  double cellSize_;
  std::unordered_map<std::uint64_t, std::vector<Item>> cells_;
};

}  // namespace grouser
