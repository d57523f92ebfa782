// What tanks, cars and trailers share in going from a rigged model and its settings to the description of a vehicle.
// Each function fills in what its settings leave automatic. They are called in the order in which they stand here.
#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/powertrain_settings.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// Gives an automatic field its value, and returns what the field then holds.
template <class T>
T fill(std::optional<T>& field, const T& automatic) {
  return *(field = field.value_or(automatic));
}

/// The wheels, tracks, shafts and hull of a drivable chassis. The wheels are listed down the left side and then down
/// the right, from the front.
VehicleSpec sizeRunningGear(const Chassis& chassis, double scale, bool tracked);
/// The box round the road wheels' hubs.
Box hubsOf(const VehicleSpec& spec);
/// The mean Z of the road wheels.
double middleOfWheels(const VehicleSpec& spec);
/// `density` is that of the box round hull and wheels, and `z` is where the centre of mass lies along the vehicle.
void sizeMass(VehicleSpec& spec, BodySettings& body, double density, double z);
/// The wheels must have their shares of the weight. `travel` multiplies the usual travel and droop.
void sizeSuspension(VehicleSpec& spec, SuspensionSettings& suspension, double travel = 1);
/// Adds the points by which it tows and is towed. `kind` is how it is towed if the settings leave that open.
void sizeHitches(VehicleSpec& spec, HitchSettings& hitch, HitchChoice kind, bool hasFifthWheel);
/// Takes on the transmission's settings, whose kind must not be automatic. The rest of `spec` must be filled in.
void sizeTransmission(PowertrainSpec& spec, TransmissionSettings& transmission, const std::vector<TorquePoint>& curve,
                      double wheelRadius);

/// The turret, if the chassis has one, and then the gun. The muzzle is taken to be at the model's front, and a vehicle
/// without a gun aims from its roof.
std::vector<MountSpec> sizeMounts(const TurretSettings& settings, const Chassis& chassis, double scale);

}  // namespace grouser
