// Places individual track links round a tank's wheels, for drawing.
#pragma once

#include <vector>

#include "simcore/level/tank_settings.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Returns the transform of every link on both sides, in the chassis's frame, for the wheels as `tank` poses them.
std::vector<Transform> layLinks(const Instance& tank, const TrackSettings& settings, const RiggedModel& link);

}  // namespace grouser
