// The state of a simulation between two steps, from which another simulation can go on.
#pragma once

#include <vector>

#include "simcore/sim/actor.h"
#include "simcore/sim/controllers/traffic/traffic.h"
#include "simcore/sim/mission/mission.h"
#include "simcore/sim/player_system.h"
#include "simcore/sim/traffic_supply.h"
#include "simcore/sim/weapon_system.h"

namespace grouser {

/// It leaves out the level, cached triangles, and the contacts that Bullet remembers from step to step. So a run goes
/// on as it did but for rounding, and bodies that touch each other may come out slightly differently.
struct Checkpoint {
  std::int64_t steps = 0;
  Id player;
  std::vector<SavedActor> actors;
  TrafficState traffic;
  TrafficSupply::State supply;
  WeaponSystem::State weapons;
  PlayerSystem::State controls;
  HitchSystem::State hitches;
  Mission::State mission;
};

}  // namespace grouser
