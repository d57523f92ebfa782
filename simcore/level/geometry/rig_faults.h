// Validates a vehicle's rig.
#pragma once

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// Adds to a vehicle's chassis the errors and the warnings that say what its rig lacks.
void findRigFaults(const Model& model, const Rig& rig, Chassis& chassis);

}  // namespace grouser
