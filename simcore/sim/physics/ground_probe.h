// Collision detection for wheels: slices nearby geometry into a 2D ground profile for each row of wheels.
#pragma once

#include <span>

#include "simcore/sim/physics/body.h"
#include "simcore/sim/physics/ground.h"

namespace grouser {

/// The world AABB of the space that a vehicle's hull and wheels may sweep in the next step.
Box reachOf(const Body& vehicle);
/// Conservative overlap test: false only if `other` is outside that swept space.
bool isWithinReach(const Body& vehicle, const Body& other);

/// Slices the ground and the `near` bodies into profiles, and finds the vehicle's wheel contacts on them. Writes only
/// to that vehicle, so vehicles can be probed in parallel. Returns whether Bullet must test the hull for collision.
bool probeGround(const Ground& ground, Body& vehicle, std::span<Body* const> nearby);

}  // namespace grouser
