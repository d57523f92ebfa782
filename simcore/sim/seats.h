#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "simcore/sim/actor.h"

namespace grouser {

// Where the player can go: from one actor to the next, into a vehicle, and out again.

/// In id order.
using Actors = std::vector<std::unique_ptr<Actor>>;

/// The vehicle or character after `player` that `counts` accepts, going round. Null if there is no other.
Actor* nextToControl(const Actors& actors, Id player, const std::function<bool(Id)>& counts);
/// The nearest vehicle that a character can get into from where it stands, or null.
Actor* vehicleBeside(const Actors& actors, const Actor& character);
/// The character who rides within a vehicle, or null.
Actor* occupantOf(const Actors& actors, Id vehicle);
/// Beside the vehicle, on the left if there is room, and on its roof if there is none anywhere.
Transform placeToAlight(const Actor& vehicle, const Actor& character, const PhysicsWorld& physics);
/// Upright on whatever it lay on, or where it began if it is a character or has fallen off the world.
Transform placeToRecover(const Actor& actor, const Land& land);

}  // namespace grouser
