// Player placement: switching actors, entering and leaving vehicles, and recovery after a rollover.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "simcore/sim/actor.h"

namespace grouser {

/// The simulation's actors, sorted by id.
using Actors = std::vector<std::unique_ptr<Actor>>;

/// The next vehicle or character after `player` that `counts` accepts, wrapping round. Null if there is no other.
Actor* nextToControl(const Actors& actors, Id player, const std::function<bool(Id)>& counts);
/// The nearest vehicle that a character can get into from where it stands, or null.
Actor* vehicleBeside(const Actors& actors, const Actor& character);
/// The character who rides within a vehicle, or null.
Actor* occupantOf(const Actors& actors, Id vehicle);
/// The pose of a character leaving a vehicle: the first clear side of left, right, rear and front, or else the roof.
Transform placeToAlight(const Actor& vehicle, const Actor& character, const PhysicsWorld& physics);
/// The pose that rights a vehicle where it lies. A character, or a vehicle off the terrain, gets its starting pose.
Transform placeToRecover(const Actor& actor, const Land& land);

}  // namespace grouser
