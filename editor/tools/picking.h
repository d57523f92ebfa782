// Ray picking: finds the terrain, road or entity that a ray hits in a frame.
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

/// The point on the terrain or a road under a ray.
std::optional<Vec3> pickGround(const Frame& frame, const Ray& ray);
/// The nearest hit on the terrain, or on an instance whose id `counts` accepts.
std::optional<Pick> pick(const Frame& frame, const Ray& ray, const std::function<bool(Id)>& counts = {});

}  // namespace grouser
