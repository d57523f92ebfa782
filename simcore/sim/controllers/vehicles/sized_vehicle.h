// Turns an entity with a tank, a trailer or a car component into the description of a vehicle.
#pragma once

#include <optional>

#include "simcore/level/model_library.h"
#include "simcore/sim/state/snapshot.h"
#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

struct SizedVehicle {
  VehicleSpec spec;
  BodyKind kind = BodyKind::Car;
  Id layer;
  Entity entity;  ///< With every automatic field of its vehicle filled in.
};

/// Empty unless the entity is a vehicle with a drivable model. A car whose model has one axle is taken as a trailer.
std::optional<SizedVehicle> sizeVehicle(Entity entity, const Appearance& look);
bool isTrailer(const Entity& entity, const Appearance& look);

}  // namespace grouser
