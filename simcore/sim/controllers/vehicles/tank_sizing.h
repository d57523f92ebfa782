// Turns a tank component into the description of a vehicle.
#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/tank_settings.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// Also gives each automatic field of `settings` its value, from the preset or from the size of a drivable chassis.
VehicleSpec sizeTank(TankSettings& settings, const Chassis& chassis, double scale);

/// A field that is still automatic counts as zero.
ArcadeDrivelineSpec arcadeDrivelineOf(const TankSettings& settings);

}  // namespace grouser
