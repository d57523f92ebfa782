// Turns a car or a trailer component into the description of a vehicle.
#pragma once

#include "simcore/level/car_settings.h"
#include "simcore/level/geometry/chassis.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

// These also give each automatic field of `settings` its value, from the size of a drivable chassis.
VehicleSpec sizeCar(CarSettings& settings, const Chassis& chassis, double scale);
VehicleSpec sizeTrailer(TrailerSettings& settings, const Chassis& chassis, double scale);

}  // namespace grouser
