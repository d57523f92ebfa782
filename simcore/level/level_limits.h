// Checks a whole level against the size limits in core/limits.h.
#pragma once

#include "simcore/core/result.h"
#include "simcore/level/level.h"

namespace grouser {

/// A road's approximate length in metres, along straight lines between waypoints. Zero if the entity is not a road.
double roughLengthOf(const Level& level, const Entity& road);
std::size_t mostWheelsOnASide(const Rig& rig);

/// Fails if the level exceeds a limit in core/limits.h.
Result<> checkLimits(const Level& level);

}  // namespace grouser
