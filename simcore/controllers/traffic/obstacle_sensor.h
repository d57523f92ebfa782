#pragma once

#include "simcore/controllers/traffic/route.h"
#include "simcore/physics/physics_world.h"

namespace grouser {

/// Something ahead of a vehicle's nose.
struct Obstacle {
  double gap = infinity;
  double speed = 0;  ///< Along the way.
};

/// Casts rays along the route, across the vehicle's width. They bend with the road, so a house beside a corner is no
/// obstacle and a tank just round it is.
Obstacle senseObstacle(const PhysicsWorld& world, const Body& vehicle, const Route& route, double range);

}  // namespace grouser
