// What a `grouser_shape` holds: one of a game's colliders, as triangles that can be found by a box.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "app/capi/boundary.h"
#include "simcore/sim/physics/collision_shape.h"

struct grouser_shape {
  /// Visits at least the triangles that reach into a box. Both are in the shape's frame.
  void visit(const grouser::Box& box, const std::function<void(const grouser::Face&)>& take) const;
  bool isConvex() const { return solid && !solid->isMesh(); }

  std::unique_ptr<const grouser::CollisionShape> solid;  ///< Null for a height field.
  std::vector<float> heights;
  glm::ivec2 points{0};  ///< Of a height field, along X and Z.
};
