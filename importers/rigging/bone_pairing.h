// Pairs road wheels with the bones of a skinned track, so that the track follows the suspension.
#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// Gives each of a side's road wheels that has no bone the unused bone that moves the track under it. Bones elsewhere
/// on the track stay unbound, and so do those of a track that has a bone for every link.
void pairBones(const Model& model, const Chassis& chassis, Rig& rig, Side side);
inline void pairBones(const Model& model, Rig& rig, Side side) {
  pairBones(model, measureChassis(model, rig), rig, side);
}

/// The index, in the side's list, of the road wheel nearest to the vertices that `bone` moves, or -1.
int nearestRoadWheel(const Model& model, const Rig& rig, Side side, int bone);

}  // namespace grouser
