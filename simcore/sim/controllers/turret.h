#pragma once

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/vehicle_settings.h"

namespace grouser {

/// Lays the turret and the gun toward a point.
struct Turret {
  double traverse = 0;   ///< Radians to the left.
  double elevation = 0;  ///< Radians up.

  /// One step toward `aim`, which is in the chassis's frame. Without a turret, the gun only elevates.
  void follow(const TurretSettings& settings, const Chassis& chassis, const Vec3& aim);
  /// The muzzle is taken to be at the model's front, and a tank without a gun fires from its roof.
  Ray barrel(const Chassis& chassis) const;
};

}  // namespace grouser
