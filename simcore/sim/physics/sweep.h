// Read-only shape queries against the physics world: capsule and sphere casts, and depenetration.
#pragma once

#include <optional>

#include "simcore/sim/physics/physics_world.h"

namespace grouser {

/// An upright capsule, positioned by its lowest point. `height` includes both caps.
struct Capsule {
  double radius = 0;
  double height = 0;
};

/// Selects the bodies that a query can hit. `own` is always ignored.
struct SweepFilter {
  LayerFilter layers;
  const Body* own = nullptr;
  const Body* pusher = nullptr;  ///< Is ignored too.
};

struct SweepHit {
  double fraction = 0;
  Vec3 point{0};
  Vec3 normal{0};  ///< Toward the shape that was swept.
  Body* body = nullptr;
};

/// Casts a capsule along `move` and returns the first hit. Ignores surfaces that it slides along or moves away from.
std::optional<SweepHit> sweep(const PhysicsWorld& world, const Capsule& capsule, const Vec3& from, const Vec3& move,
                              const SweepFilter& filter);
std::optional<SweepHit> sweepBall(const PhysicsWorld& world, double radius, const Vec3& centre, const Vec3& move,
                                  const SweepFilter& filter);
struct Overlap {
  Vec3 wayOut{0};  ///< The minimum translation that ends it.
  const Body* body = nullptr;
};

/// The capsule's deepest overlap with a body, by GJK and EPA. Ignores the terrain.
Overlap deepestOverlap(const PhysicsWorld& world, const Capsule& capsule, const Vec3& place, const SweepFilter& filter);

}  // namespace grouser
