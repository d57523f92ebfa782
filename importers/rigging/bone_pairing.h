#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// Gives each of a side's road wheels that has no bone the free bone that holds the track under it. Bones that hold
/// the track anywhere else stay unbound, and so do those of a track that has a bone for every link.
void pairBones(const Model& model, const Chassis& chassis, Rig& rig, Side side);
inline void pairBones(const Model& model, Rig& rig, Side side) {
  pairBones(model, measureChassis(model, rig), rig, side);
}

/// The place in the side's list of the road wheel that is nearest to what a bone moves, or -1.
int nearestRoadWheel(const Model& model, const Rig& rig, Side side, int bone);

}  // namespace grouser
