// What a `grouser_vehicle` holds: one vehicle of a baked level, with its tuning, for a game's own physics to carry.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/capi/actor.h"
#include "simcore/level/baked_level.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/vehicle/solids.h"
#include "simcore/vehicle/train_step.h"

struct grouser_vehicle {
  grouser_vehicle(grouser::BakedLevel source, grouser::Id entity, grouser::SizedVehicle first);

  /// Takes on another tuning, and keeps what it can of the state.
  void resize(grouser::SizedVehicle fresh);

  grouser::BakedLevel baked;
  grouser::Id id;
  grouser::SizedVehicle sized;
  grouser::Vehicle vehicle;
  std::vector<grouser::Solid> solids;

  grouser::Input input;
  grouser::BodyState state;  ///< As the last step was given it.
  grouser::HitchState hitch;
  std::optional<grouser::Vec3> towPoint;  ///< While it is towed: the tower's point, in this vehicle's frame.

  // Kept so that a step need not allocate them again.
  grouser::TrainStep solver;
  std::vector<grouser::GroundTriangle> triangles;

  // Kept for the caller to read.
  grouser_actor looked;
  std::string fields;
};
