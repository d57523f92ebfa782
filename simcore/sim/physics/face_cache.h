// Caches the triangles of a large mesh near a vehicle.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "simcore/core/pack.h"
#include "simcore/level/geometry/pavement.h"

namespace grouser {

inline Box boundsOfFace(const Face& face) {
  return {glm::min(face[0], glm::min(face[1], face[2])), glm::max(face[0], glm::max(face[1], face[2]))};
}

/// Holds the triangles in a padded box, so that the mesh is queried only once every few metres of travel.
struct FaceCache {
  using NearFace = std::array<Vec3f, 3>;  ///< Relative to the centre of `within`, to keep float precision.

  std::shared_ptr<const void> source;
  Box within;
  std::vector<NearFace> faces;
  bool isClear = false;  ///< No cached triangle is near the vehicle's hull.

  void reset(std::shared_ptr<const void> from) {
    constexpr std::size_t usualFaces = 160;
    source = std::move(from);
    within = {};
    isClear = false;
    faces.reserve(usualFaces);
  }

  /// Refills the cache unless it already covers `box`. `search(box, take)` must call `take` with each face in its box.
  template <class Search>
  void cover(const Box& box, Search&& search) {
    constexpr double margin = 2.5;
    if (!within.empty() && within.holds(box)) return;
    within = box.grown(margin);
    faces.clear();
    const Vec3 middle = within.centre();
    search(within, [&](const Face& face) { faces.push_back({face[0] - middle, face[1] - middle, face[2] - middle}); });
  }

  /// Visits the cached triangles whose bounds overlap `box`. Call `cover` for that box first.
  template <class Visit>
  void visit(const Box& box, Visit&& visitor) const {
    const Vec3f low = box.low - within.centre();
    const Vec3f high = box.high - within.centre();
    for (const NearFace& face : faces) {
      const auto room = [&](int axis) {
        return min(high[axis] - min(face[0][axis], face[1][axis], face[2][axis]),
                   max(face[0][axis], max(face[1][axis], face[2][axis])) - low[axis]);
      };
      if (min(room(0), room(1), room(2)) >= 0) visitor(face);
    }
  }
};

}  // namespace grouser
