#pragma once

#include "simcore/sim/state/snapshot.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Moves the wheels, belts, turret or limbs of an instance, which has its look already, as a snapshot has them. A
/// recording may be older than its models, so parts that only one of the two has stay at rest.
void poseActor(Instance& instance, const Entity& entity, const ActorSnapshot& actor);

}  // namespace grouser
