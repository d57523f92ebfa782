#pragma once

#include <vector>

#include "simcore/level/level.h"
#include "simcore/level/road_settings.h"
#include "simcore/roads/path.h"

namespace grouser {

/// In the world.
std::vector<Vec3> waypointsOf(const Level& level, Id road);

/// A road's centre line on the terrain. Empty for anything but a road with two waypoints. A road that is its own
/// next segment closes smoothly.
Path centreLine(const Level& level, Id road);

}  // namespace grouser
