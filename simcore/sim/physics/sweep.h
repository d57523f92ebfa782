#pragma once

#include <optional>

#include "simcore/sim/physics/physics_world.h"

namespace grouser {

// Questions about a shape among the world's bodies. They change nothing.

/// Upright. Its place is that of its lowest point.
struct Capsule {
  double radius = 0;
  double height = 0;
};

/// What a sweep can meet.
struct SweepFilter {
  LayerFilter layers;
  const Body* own = nullptr;
};

struct SweepHit {
  double fraction = 0;
  Vec3 point{0};
  Vec3 normal{0};  ///< Toward the shape that was swept.
  Body* body = nullptr;
};

/// The first thing that it moves into. A surface that it moves along or away from does not count.
std::optional<SweepHit> sweep(const PhysicsWorld& world, const Capsule& capsule, const Vec3& from, const Vec3& move,
                              const SweepFilter& filter);
std::optional<SweepHit> sweepBall(const PhysicsWorld& world, double radius, const Vec3& centre, const Vec3& move,
                                  const SweepFilter& filter);
/// The shortest move that takes it out of the body that it is deepest in. The terrain does not count.
Vec3 wayOut(const PhysicsWorld& world, const Capsule& capsule, const Vec3& place, const SweepFilter& filter);

}  // namespace grouser
