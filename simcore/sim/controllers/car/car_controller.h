#pragma once

#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/controllers/controller.h"

namespace grouser {

/// Gives each automatic field its value, from the size of a drivable chassis.
VehicleSpec sizeCar(CarSettings& settings, const Chassis& chassis, double scale);

/// The radius of the tightest lane that a driver can keep it to.
double laneRadiusOf(CarSettings settings, const Chassis& chassis, double scale);

/// Null unless the entity is a car with a drivable model.
std::unique_ptr<Controller> makeCar(const Spawn& spawn);

}  // namespace grouser
