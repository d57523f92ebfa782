#pragma once

#include <vector>

#include "simcore/level/character_settings.h"
#include "simcore/level/geometry/humanoid_rig.h"
#include "simcore/sim/physics/physics_world.h"
#include "simcore/sim/state/snapshot.h"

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

}  // namespace grouser
