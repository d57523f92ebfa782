// Poses a humanoid's skeleton: blends its locomotion clips, then places its hands by inverse kinematics.
#pragma once

#include <optional>
#include <vector>

#include "simcore/sim/state/snapshot.h"
#include "simcore/view/scene.h"

namespace grouser {

/// `offset` is the distance from a touched surface to the wrist, in the chassis's frame. The default is
/// Limb::palmDepth.
std::vector<NodePose> poseHumanoid(const RiggedModel& model, const CharacterPose& pose, std::optional<double> offset);

}  // namespace grouser
