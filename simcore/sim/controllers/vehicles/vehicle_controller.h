// Joins an entity with a tank or a car component to a Vehicle.
#pragma once

#include "simcore/sim/controllers/controller.h"

namespace grouser {

/// Puts the vehicle's body into the world. Returns null unless the entity is a tank or a car with a drivable model.
std::unique_ptr<Controller> makeVehicleController(const Spawn& spawn);

/// The point to lay a gun on, so that its shell falls onto `aim`.
Vec3 raisedForDrop(const Vec3& aim, const Vec3& muzzle, double muzzleSpeed);
/// The controls as a Vehicle takes them. The aim goes into its frame, raised for the drop of the gun's shell.
VehicleInput vehicleInputOf(const Input& input, const Vehicle& vehicle, const Transform& pose, const GunSettings* gun);
/// Adds a vehicle's instruments, wheels, tracks and mounts to a snapshot that has none yet.
void publishVehicle(const Vehicle& vehicle, ActorSnapshot& actor);

/// A body's last published state, as a Vehicle takes it.
inline RigidState rigidStateOf(const Body& body, const BodyState& state) {
  return {body.centreOfMass(), state.pose.rotation, state.velocity, state.spin};
}

}  // namespace grouser
