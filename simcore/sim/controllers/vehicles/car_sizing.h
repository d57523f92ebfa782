// Turns a car component into the description of a vehicle.
#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// Also gives each automatic field of `settings` its value, from the size of a drivable chassis.
VehicleSpec sizeCar(CarSettings& settings, const Chassis& chassis, double scale);

/// The radius of the tightest lane that a driver can keep the car in.
double laneRadiusOf(CarSettings settings, const Chassis& chassis, double scale);

}  // namespace grouser
