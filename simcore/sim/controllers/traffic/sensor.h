// A driver's obstacle sensor: the outline of its body and a fan of rays, which both bend along its path.
#pragma once

#include "simcore/sim/controllers/traffic/driver.h"
#include "simcore/sim/controllers/traffic/swept_volume.h"
#include "simcore/sim/physics/physics_world.h"

namespace grouser {

/// Finds what a driver's body would hit. Vehicles that keep to their lanes are skipped, because LaneTraffic already
/// tracks them, unless the driver is outside its own lane. The fan's `halfWidth` is that of the swept outline too, and
/// a fan with no rays sees nothing.
class Sensor {
 public:
  Sensor(const Driver& driver, const PhysicsWorld& world, SensorFan& fan);

  /// The fan bends with the road, so a house beside a corner is no obstacle and a tank just round it is.
  Obstacle alongRoute(const RoadNetwork& network, const Swerve& swerve, double reach, bool seesTraffic);
  /// Along the arc that the vehicle steers: forward, or backward if `reach` is negative.
  Obstacle alongArc(double curvature, double reach);

 private:
  Obstacle cast(double toBumper, bool backward, bool seesTraffic);
  /// The nearest hit of the rays on one body. Each ray's hit is noted in the fan.
  std::optional<SweptVolume::Hit> castRays(Body& body, bool ahead);
  /// Notes a hit of the outline in the fan, on the rays that pass over it or else on the nearest.
  void markRays(const SweptVolume::Hit& hit, bool ahead);

  const Driver& driver_;
  const PhysicsWorld& world_;
  SensorFan& fan_;
  Vec3 anchor_;
  double narrowUntil_ = 0;  ///< Up to this distance from the anchor, the outline has no margin.
};

}  // namespace grouser
