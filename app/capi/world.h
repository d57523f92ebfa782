// What a `grouser_world` holds: a simulation, and the controls that its caller has set.
#pragma once

#include <map>
#include <string>

#include "app/capi/actor.h"
#include "simcore/level/baked_level.h"
#include "simcore/sim/simulation.h"

struct grouser_world {
  grouser_world(grouser::BakedLevel baked, std::uint64_t seed)
      : simulation(std::move(baked.level), std::move(baked.models), {.seed = seed}) {}

  grouser::Simulation simulation;
  /// The player's controls. They reach the simulation together at the next step, as one row of an input file does.
  grouser::Input held;
  bool heldChanged = false;
  grouser_actor looked;
};

namespace grouser::capi {

inline auto noEntity(std::uint64_t entity) { return failure("there is no entity " + std::to_string(entity)); }

}  // namespace grouser::capi
