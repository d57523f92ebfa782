// A rigid body's pose and velocity, and their integration outside Bullet.
#pragma once

#include "simcore/core/math.h"

namespace grouser {

/// Where a rigid body's centre of mass is and how it moves, in the world.
struct Motion {
  Vec3 centre{0};
  Quat rotation{1, 0, 0, 0};
  Mat3 axes{1};  ///< `rotation` as a matrix.
  Vec3 velocity{0};
  Vec3 spin{0};

  /// Integrates one step of free flight as Bullet does, so that a body can enter and leave Bullet's world smoothly.
  /// `inertia` is the principal moments, in kg·m².
  void coast(const Vec3& inertia);
  /// The world AABB of a box given in the body's frame.
  Box around(const Box& local) const {
    const Vec3 half = Mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * ((local.high - local.low) * 0.5);
    const Vec3 middle = centre + axes * ((local.low + local.high) * 0.5);
    return {middle - half, middle + half};
  }
};

}  // namespace grouser
