#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "simcore/geometry/pavement.h"

namespace grouser {

inline Box boundsOfFace(const Face& face) {
  return {glm::min(face[0], glm::min(face[1], face[2])), glm::max(face[0], glm::max(face[1], face[2]))};
}

/// The faces of a large mesh that lie about a vehicle, kept so that the mesh is searched only every few metres.
struct FaceCache {
  std::shared_ptr<const void> source;
  Box within;
  std::vector<std::pair<Box, Face>> faces;
  bool isClear = false;  ///< None of them is near the hull.

  void reset(std::shared_ptr<const void> from) {
    constexpr std::size_t usualFaces = 64;
    source = std::move(from);
    within = {};
    isClear = false;
    faces.reserve(usualFaces);
  }

  /// Visits those whose bounds meet `box`. `search` takes a box and a function to call with each face in it.
  template <class Search, class Visit>
  void visit(const Box& box, Search&& search, Visit&& visitor) {
    constexpr double margin = 3;
    if (within.empty() || !within.holds(box)) {
      within = box.grown(margin);
      faces.clear();
      search(within, [&](const Face& face) { faces.emplace_back(boundsOfFace(face), face); });
    }
    for (const auto& [bounds, face] : faces) {
      if (bounds.touches(box)) visitor(face);
    }
  }
};

}  // namespace grouser
