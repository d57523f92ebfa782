#pragma once

#include "simcore/geometry/model.h"
#include "simcore/geometry/rig.h"

namespace grouser {

/// Gives each of a side's road wheels that has no bone the free bone that holds the track under it. Bones that hold
/// the track anywhere else stay unbound.
void pairBones(const Model& model, Rig& rig, Side side);

/// The place in the side's list of the road wheel that is nearest to what a bone moves, or -1.
int nearestRoadWheel(const Model& model, const Rig& rig, Side side, int bone);

}  // namespace grouser
