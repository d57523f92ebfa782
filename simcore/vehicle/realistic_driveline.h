// A tank's driveline as engineers build it: a powertrain and regenerative differential steering.
#pragma once

#include "simcore/vehicle/driveline.h"

namespace grouser {

/// The resistance of a tank's tracks and of the air at a speed v, as a, b and c in a + b v + c v².
Vec3 resistanceOf(const RealisticDrivelineSpec& driveline, const VehicleSpec& vehicle, double weight);

/// Vehicle documents `drive` and `inputFor`.
class RealisticDriveline {
 public:
  /// `spec` is part of the gear's description, and so outlives this.
  RealisticDriveline(const RealisticDrivelineSpec& spec, RunningGear& gear);

  void drive(const VehicleInput& input, const RigidState& body, DrivelineState& state, RunningGear& gear) const;
  VehicleInput inputFor(double acceleration, double curvature, const RigidState& body, const DrivelineState& state,
                        const RunningGear& gear) const;
  const Powertrain& powertrain() const { return powertrain_; }

 private:
  double resistance(double speed, const RunningGear& gear) const;
  double fastestTurn(double speed) const;
  double steer(const VehicleInput& input, double groundSpeed, DrivelineState& state, RunningGear& gear) const;
  void propel(const VehicleInput& input, const RigidState& body, double steeringPower, DrivelineState& state,
              RunningGear& gear) const;

  const RealisticDrivelineSpec* spec_;
  double ratedWeight_;  ///< Under standard gravity.
  double gauge_;
  Powertrain powertrain_;
};

}  // namespace grouser
