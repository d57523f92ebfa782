// Read-only queries against the physics world: the first thing along a line, and what lies within a box.
#pragma once

#include <functional>

#include "simcore/sim/physics/physics_world.h"

namespace grouser {

struct Impact {
  double share = infinity;  ///< Of the way along the line. It is above 1 if nothing is struck.
  Id struck;                ///< Null for the ground.
};

/// The first thing on a line, other than the bodies that `passes` accepts.
Impact firstImpact(const PhysicsWorld& physics, const Vec3& from, const Vec3& to, const LayerFilter& filter,
                   const std::function<bool(const Body&)>& passes);
/// The share of a body that a blast reaches past the ground and fixed bodies, judged by its middle and its top.
double exposureOf(const PhysicsWorld& physics, const Body& body, const Vec3& blast, const LayerFilter& filter);

/// Visits the corners of the parts of a body's surface that lie within a box. The box and the corners are in `frame`,
/// whose scale must be one.
void visitSurfaceWithin(const Body& body, const Transform& frame, const Box& box,
                        const std::function<void(const Vec3&)>& visit);

}  // namespace grouser
