#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/physics/vehicle_spec.h"

namespace grouser {

/// Gives each automatic field that bears on driving its value, from the preset or from the size of a drivable chassis.
VehicleSpec sizeTank(TankSettings& settings, const Chassis& chassis, double scale);

/// The gauge that a tank would need to turn as it does if its belts did not slip. With gauge B and equal loads at
/// fore-and-aft places y, it is B + 2a, where the moments of friction balance: Σ (aB/2 − y²)/√(a² + y²) = 0.
double effectiveGauge(const VehicleSpec& spec);

}  // namespace grouser
