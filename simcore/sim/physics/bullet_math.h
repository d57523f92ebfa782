// Conversions between Grouser's and Bullet's vector types, and a helper for Bullet's AABB tree.
#pragma once

#include <LinearMath/btTransform.h>

#include "simcore/core/math.h"
#include "simcore/core/random.h"

namespace grouser {

static_assert(std::is_same_v<btScalar, double>, "Bullet must be its double-precision build");

inline btVector3 toBullet(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Mat3 fromBullet(const btMatrix3x3& m) {
  return {m[0][0], m[1][0], m[2][0], m[0][1], m[1][1], m[2][1], m[0][2], m[1][2], m[2][2]};
}

/// A repeatable offset below 1 µm for a box inserted in a btDbvt. Identical boxes degenerate the tree into a list.
inline btVector3 treeJitter(int key) {
  Random random(static_cast<std::uint64_t>(key));
  return toBullet(Vec3{random.uniform(), random.uniform(), random.uniform()} * 1e-6);
}

}  // namespace grouser
