// The test stand: a kinematic animation that shows whether a vehicle's rig is bound correctly.
#pragma once

#include <memory>

#include "simcore/view/scene.h"

namespace grouser {

/// Poses a vehicle as if it stood still while bumps rolled under it, with its steering and its turret sweeping, and
/// adds the bumps and any links to the scene. `link` is null for the built-in one.
void runTestStand(Scene& scene, Instance& vehicle, const std::shared_ptr<const RiggedModel>& link, double seconds);

}  // namespace grouser
