// Finds the surfaces that a character's hands reach for, by casting a ray from each shoulder.
#pragma once

#include <vector>

#include "simcore/level/character_settings.h"
#include "simcore/level/geometry/humanoid_rig.h"
#include "simcore/sim/physics/physics_world.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

/// The ray from one shoulder, in world space. The length of its direction is the ray's length.
Ray handRay(const HandSettings& settings, const Limb& arm, Side side, const Transform& pose);

/// What one hand touches. The pose remains after contact is lost, so that the hand can blend out gradually.
struct HandTouch : HandPose {
  Id body;  ///< None while the ray misses.
};

/// Casts the hand's ray, and moves the hand's blend weight toward 1 on a hit or 0 on a miss, at `rate` per second.
void feel(HandTouch& touch, const PhysicsWorld& world, const Ray& ray, std::uint32_t layer, const Transform& pose,
          double rate);

}  // namespace grouser
