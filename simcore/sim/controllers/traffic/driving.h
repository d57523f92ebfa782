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

/// Settles the driver's acceleration and curvature until its next thought. It changes nothing but the driver.
void decide(Driver& driver, const TrafficView& view);

/// The Intelligent Driver Model's braking term (Treiber, Hennecke and Helbing), which is negative.
double followingTerm(const DriverSettings& driver, double speed, double gap, double leaderSpeed);

}  // namespace grouser
