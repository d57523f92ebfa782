#pragma once

#include "simcore/core/result.h"
#include "simcore/level/level.h"

namespace grouser {

/// From waypoint to waypoint, in metres. Zero for an entity that is no road.
double roughLengthOf(const Level& level, const Entity& road);
std::size_t mostWheelsOnASide(const Rig& rig);

/// Refuses a level that has more of something than base/limits.h allows.
Result<> checkLimits(const Level& level);

}  // namespace grouser
