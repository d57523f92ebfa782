// What tanks and cars share in going from a rigged model and its settings to the description of a vehicle.
#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// Gives an automatic field its value, and returns what the field then holds.
template <class T>
T fill(std::optional<T>& field, const T& automatic) {
  return *(field = field.value_or(automatic));
}

/// Describes the body and the running gear of a drivable chassis, and fills in all that the settings leave automatic.
/// The wheels are listed down the left side and then down the right, from the front.
VehicleSpec sizeVehicle(const Chassis& chassis, double scale, bool tracked, BodySettings& body,
                        SuspensionSettings& suspension);

/// The turret, if the chassis has one, and then the gun. The muzzle is taken to be at the model's front, and a vehicle
/// without a gun aims from its roof.
std::vector<MountSpec> sizeMounts(const TurretSettings& settings, const Chassis& chassis, double scale);

}  // namespace grouser
