// Poses a vehicle's or a character's model from a simulation snapshot.
#pragma once

#include "simcore/sim/state/snapshot.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Poses the wheels, tracks, turret or limbs of an instance whose `look` is already set. A recording may be older than
/// its models, so any part that the snapshot or the model lacks stays at rest.
void poseActor(Instance& instance, const Entity& entity, const ActorSnapshot& actor);

}  // namespace grouser
