// A driver's obstacle sensor: a fan of rays that bends along its path.
#pragma once

#include "simcore/sim/controllers/traffic/driver.h"
#include "simcore/sim/physics/physics_world.h"

namespace grouser {

/// Casts a driver's fan of rays. Vehicles that keep to their lanes are skipped, because LaneTraffic already tracks
/// them, unless the driver is outside its own lane.
class Sensor {
 public:
  Sensor(const Driver& driver, const PhysicsWorld& world, SensorFan& fan);

  /// The fan bends with the road, so a house beside a corner is no obstacle and a tank just round it is.
  Obstacle alongRoute(const RoadNetwork& network, const Swerve& swerve, double reach, bool seesTraffic);
  /// Along the arc that the vehicle steers: forward, or backward if `reach` is negative.
  Obstacle alongArc(double curvature, double reach);

 private:
  Obstacle cast(double toBumper, bool backward, bool seesTraffic);

  const Driver& driver_;
  const PhysicsWorld& world_;
  SensorFan& fan_;
  Vec3 anchor_;
};

}  // namespace grouser
