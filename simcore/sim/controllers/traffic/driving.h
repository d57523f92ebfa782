// A driver's choice of acceleration and steering: following the lane and the vehicle ahead, and stopping when it must.
#pragma once

#include "simcore/sim/controllers/traffic/right_of_way.h"
#include "simcore/sim/physics/physics_world.h"

namespace grouser {

/// What every driver sees of the last step.
struct TrafficView {
  const RoadNetwork& network;
  const LaneTraffic& traffic;
  const RightOfWay& rightOfWay;
  const PhysicsWorld& physics;
};

/// Sets the driver's acceleration and curvature until its next thought. Only `driver` is modified, so drivers can
/// decide in parallel.
void decide(Driver& driver, const TrafficView& view);

/// The interaction term of the Intelligent Driver Model (Treiber, Hennecke and Helbing, 2000), in m/s²:
/// -a (s* / gap)², where s* = s0 + max(0, v T + v (v - leaderSpeed) / (2 sqrt(a b))).
/// Here v is `speed`, and s0, T, a and b are the driver's gap, headway, acceleration and braking.
double followingTerm(const Driver& driver, double speed, double gap, double leaderSpeed);

/// How many metres beyond its nose a driver looks: far enough to stop, and to change lane first if there are others.
double sensorReach(const Driver& driver, bool hasOtherLanes);

}  // namespace grouser
