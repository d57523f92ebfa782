#pragma once

#include "simcore/geometry/chassis.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/physics/vehicle_spec.h"

namespace grouser {

/// Fills in, from the size of a drivable chassis, all that the settings leave automatic.
VehicleSpec sizeVehicle(const Chassis& chassis, double scale, bool belted, const BodySettings& body,
                        const SuspensionSettings& suspension);

}  // namespace grouser
