// A tank's driveline as games have it: a torque and a brake for each side, and side grip that lets go in a turn.
#pragma once

#include <array>

#include "simcore/vehicle/driveline.h"

namespace grouser {

/// For each road wheel of the left and of the right track, in multiples of the drive torque.
struct ArcadeTorques {
  std::array<double, 2> drive{};
  std::array<double, 2> brake{};
  double sideGrip = 1;  ///< The share that steering leaves.
};

/// `travel` is 1, -1 or 0, as the tank moves forward, backward or hardly at all.
ArcadeTorques arcadeTorques(const ArcadeDrivelineSpec& spec, const VehicleInput& input, int travel);

/// Vehicle documents `drive` and `inputFor`.
class ArcadeDriveline {
 public:
  /// `spec` is part of the gear's description, and so outlives this.
  ArcadeDriveline(const ArcadeDrivelineSpec& spec, RunningGear& gear);

  void drive(const VehicleInput& input, const RigidState& body, DrivelineState& state, RunningGear& gear) const;
  VehicleInput inputFor(double acceleration, double curvature, const RigidState& body, const DrivelineState& state,
                        const RunningGear& gear) const;

 private:
  double fastestTurn(double speed, double gripShare, const RunningGear& gear) const;

  const ArcadeDrivelineSpec* spec_;
  double gauge_;
  std::array<double, 2> forces_{};  ///< What one drive torque on each of its wheels gives a track.
};

}  // namespace grouser
