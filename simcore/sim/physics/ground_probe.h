#pragma once

#include <span>

#include "simcore/sim/physics/body.h"
#include "simcore/sim/physics/ground.h"

namespace grouser {

/// In the world, all that a vehicle's hull and wheels may meet within the next step.
Box reachOf(const Body& vehicle);
/// False only if the other is further off than that.
bool isWithinReach(const Body& vehicle, const Body& other);

/// Cuts the ground and the bodies within reach into profiles, and rests the vehicle's wheels on them. It changes only
/// that vehicle, so many can be probed at once. Returns whether Bullet must test it against any of them.
bool probeGround(const Ground& ground, Body& vehicle, std::span<Body* const> near);

}  // namespace grouser
