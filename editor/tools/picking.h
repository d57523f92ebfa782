#pragma once

#include <optional>

#include "editor/document/document.h"

namespace grouser {

struct Pick {
  Id id;  ///< None for the terrain.
  Vec3 point{0};
};

std::optional<ModelHit> intersect(const Ray& ray, const Appearance& look,
                                  const std::function<bool(int node)>& counts = {});

/// The point on the terrain under a ray.
std::optional<Vec3> pickGround(const Level& level, const Ray& ray);
/// The nearest entity or terrain.
std::optional<Pick> pick(const Frame& frame, const Ray& ray, Id ignored = {});

}  // namespace grouser
