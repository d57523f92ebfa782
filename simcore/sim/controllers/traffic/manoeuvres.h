#pragma once

#include "simcore/sim/controllers/traffic/right_of_way.h"
#include "simcore/sim/physics/physics_world.h"

// What takes a driver out of its lane. Drivers do these one after another, so that two never take the same gap.
namespace grouser {

struct Surroundings {
  const RoadNetwork& network;
  LaneTraffic& traffic;
  const RightOfWay& rightOfWay;
  const PhysicsWorld& physics;
  double seconds;
};

/// Moves one lane toward those that have its turn, if there is a gap. One that finds none takes another turn.
void changeLane(Driver& driver, const Surroundings& around);
/// Once it has been blocked for long: goes round, backs off, or turns about.
void getFree(Driver& driver, const Surroundings& around);

}  // namespace grouser
