// Manoeuvres that take a driver out of its lane. Drivers run these serially, so that two never take the same gap.
#pragma once

#include "simcore/sim/controllers/traffic/right_of_way.h"
#include "simcore/sim/physics/physics_world.h"

namespace grouser {

struct Surroundings {
  const RoadNetwork& network;
  LaneTraffic& traffic;
  RightOfWay& rightOfWay;
  const PhysicsWorld& physics;
  double seconds;
  SensorFan& scratchFan;  ///< For looking along other lanes.
};

/// Whether the obstacle may itself be waiting in a queue or at a red light, and so must not be overtaken.
bool mayBeQueueing(const Driver& driver, const Surroundings& around);
/// Moves to the lane that the driver wants, if there is a gap. With no room left for its turn, picks another turn.
void changeLane(Driver& driver, const Surroundings& around);
/// Frees a driver that has been blocked for long: it goes round the obstacle, reverses, or makes a U-turn.
void recoverFromBlockage(Driver& driver, const Surroundings& around);

}  // namespace grouser
