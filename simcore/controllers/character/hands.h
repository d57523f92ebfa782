#pragma once

#include <vector>

#include "simcore/frame/snapshot.h"
#include "simcore/geometry/figure.h"
#include "simcore/level/character_settings.h"
#include "simcore/physics/physics_world.h"

namespace grouser {

/// From a shoulder, in the world. Its direction is as long as the ray.
Ray handRay(const HandSettings& settings, const Limb& arm, Side side, const Transform& pose);

/// What one hand reaches for. Its pose outlasts the touch, so that the hand can let go slowly.
struct HandTouch : HandPose {
  Id body;  ///< None while the ray misses.
};

/// Casts the hand's ray, and moves its weight on by one step.
void feel(HandTouch& touch, const PhysicsWorld& world, const Ray& ray, std::uint32_t layer, const Transform& pose,
          double rate);

/// Lays two-bone IK over a placed pose: the wrist goes `offset` out from the touch, or as near as the arm reaches, and
/// the palm turns flat to it.
void reachFor(std::vector<Mat4>& placed, const Skeleton& skeleton, const Limb& arm, Side side, const HandPose& touch,
              double offset);

}  // namespace grouser
