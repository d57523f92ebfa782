#pragma once

#include "simcore/physics/physics_world.h"

namespace grouser {

/// Cuts the terrain and the bodies near a vehicle into its ground profiles, and rests its wheels on them. It changes
/// only that vehicle, so many can be probed at once.
void probeGround(const PhysicsWorld& world, Body& vehicle);

}  // namespace grouser
