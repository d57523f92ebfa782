#pragma once

#include "simcore/core/math.h"

namespace grouser {

/// Where a rigid body's centre of mass is and how it moves, in the world.
struct Motion {
  Vec3 centre{0};
  Quat rotation{1, 0, 0, 0};
  Mat3 axes{1};  ///< The same rotation.
  Vec3 velocity{0};
  Vec3 spin{0};

  /// One step under gravity alone, by the method that Bullet uses, so that a body may pass between the two.
  void coast(const Vec3& inertia);
  /// In the world, round a box in the body's own axes.
  Box around(const Box& local) const {
    const Vec3 half = Mat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * ((local.high - local.low) * 0.5);
    const Vec3 middle = centre + axes * ((local.low + local.high) * 0.5);
    return {middle - half, middle + half};
  }
};

}  // namespace grouser
