// Joins an entity with a tank or a car component to a Vehicle.
#pragma once

#include "simcore/sim/controllers/controller.h"

namespace grouser {

/// Puts the vehicle's body into the world. Returns null unless the entity is a tank or a car with a drivable model.
std::unique_ptr<Controller> makeVehicleController(const Spawn& spawn);

/// A body's last published state, as a Vehicle takes it.
inline RigidState rigidStateOf(const Body& body, const BodyState& state) {
  return {body.centreOfMass(), state.pose.rotation, state.velocity, state.spin};
}

}  // namespace grouser
