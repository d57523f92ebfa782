#pragma once

#include "simcore/geometry/model.h"
#include "simcore/geometry/rig.h"

namespace grouser {

/// Names say which nodes may be wheels, tracks, hull, turret and gun. Shape and position decide the rest: which are
/// round, their sides, which carry weight, and which bone goes with which wheel.
Rig guessRig(const Model& model);

}  // namespace grouser
