#pragma once

#include <vector>

#include "simcore/level/tank_settings.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Lays links round both sides' wheels as `tank` poses them. The places are in the chassis's frame.
std::vector<Transform> layLinks(const Instance& tank, const TrackSettings& settings, const RiggedModel& link);

}  // namespace grouser
