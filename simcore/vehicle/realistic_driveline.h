// A tank's driveline as engineers build it: an engine, an automatic gearbox and regenerative differential steering.
#pragma once

#include "simcore/vehicle/driveline.h"

namespace grouser {

/// Vehicle documents `drive` and `inputFor`.
class RealisticDriveline {
 public:
  /// `spec` is part of the gear's description, and so outlives this.
  RealisticDriveline(const RealisticDrivelineSpec& spec, RunningGear& gear);

  void drive(const VehicleInput& input, const RigidState& body, DrivelineState& state, RunningGear& gear) const;
  VehicleInput inputFor(double acceleration, double curvature, const RigidState& body, const DrivelineState& state,
                        const RunningGear& gear) const;

 private:
  double resistance(double speed, const RunningGear& gear) const;
  double fastestTurn(double speed) const;
  double steer(const VehicleInput& input, double groundSpeed, DrivelineState& state, RunningGear& gear) const;
  void propel(double throttle, double groundSpeed, double steeringPower, DrivelineState& state,
              RunningGear& gear) const;

  const RealisticDrivelineSpec* spec_;
  double ratedWeight_;  ///< Under standard gravity.
  double power_;        ///< At the sprockets.
  double gauge_;
  Gearbox gearbox_;
};

}  // namespace grouser
