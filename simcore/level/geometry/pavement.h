// Spatial queries on the road surface (Pavement), and on the roads and terrain together (Land).
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

using Face = std::array<Vec3, 3>;

/// The roads' surface as triangles in the world, which run anticlockwise seen from above.
class Pavement {
 public:
  explicit Pavement(const std::vector<Face>& faces = {});

  const Box& bounds() const { return bounds_; }

  /// Calls `visitor(face, index)` once for each face whose bounds overlap the box.
  template <class Visit>
  void visit(const Box& box, Visit&& visitor) const {
    if (!box.touches(bounds_)) return;
    const glm::ivec2 low = cellOf(glm::max(box.low, bounds_.low));
    const glm::ivec2 high = cellOf(glm::min(box.high, bounds_.high));
    for (int z = low.y; z <= high.y; ++z) {
      for (int x = low.x; x <= high.x; ++x) {
        const auto cell = cells_.find(keyOf(x, z));
        if (cell == cells_.end()) continue;
        for (const int index : cell->second) {
          const Entry& entry = entries_[index];
          if (glm::max(entry.firstCell, low) == glm::ivec2(x, z) && box.touches(entry.bounds))
            visitor(entry.face, index);
        }
      }
    }
  }

  /// The height of the highest road surface between `below` metres under the point and `above` metres over it.
  std::optional<double> heightAt(const Vec3& point, double below, double above) const;

 private:
  struct Entry {
    Box bounds;
    glm::ivec2 firstCell;
    Face face;
  };

  static glm::ivec2 cellOf(const Vec3& point) { return glm::floor(Vec2(point.x, point.z) / 8.0); }
  static std::uint64_t keyOf(int x, int z) {
    return std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(z);
  }

  std::vector<Entry> entries_;
  std::unordered_map<std::uint64_t, std::vector<int>> cells_;
  Box bounds_;
};

/// What things stand on: the terrain as the roads have shaped it, and the roads.
struct Land {
  std::shared_ptr<const Terrain> terrain;
  std::shared_ptr<const Pavement> pavement;
  std::shared_ptr<const Pavement> lid;  ///< The ground over the tunnels, or null.

  /// The surface at a point. A bridge, or the ground over a tunnel, counts unless the point is well below it.
  Vec3 groundAt(const Vec3& point) const;
  /// The surface normal, by central differences over `reach` metres each way.
  Vec3 normalAt(const Vec3& point, double reach) const;
};

}  // namespace grouser
