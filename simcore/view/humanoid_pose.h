#pragma once

#include <optional>
#include <vector>

#include "simcore/sim/state/snapshot.h"
#include "simcore/view/scene.h"

namespace grouser {

/// `offset` is from a surface to the wrist, in the chassis's frame. Without it, each palm's own depth is used.
std::vector<NodePose> poseHumanoid(const RiggedModel& model, const CharacterPose& pose, std::optional<double> offset);

}  // namespace grouser
