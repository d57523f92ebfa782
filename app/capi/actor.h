// What a `grouser_actor` holds: a copy of one moving thing, from a world or from a vehicle.
#pragma once

#include <memory>

#include "app/capi/boundary.h"
#include "simcore/level/model_library.h"

struct grouser_actor {
  grouser::ActorSnapshot shot;
  std::shared_ptr<const grouser::Entity> entity;  ///< Null for a missile or a shell.
  grouser::Appearance look;
};
