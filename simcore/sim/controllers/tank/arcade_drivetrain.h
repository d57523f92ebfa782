#pragma once

#include <array>

#include "simcore/level/tank_settings.h"
#include "simcore/sim/controllers/tank/drivetrain.h"

namespace grouser {

/// For each road wheel of the left and the right side, in drive torques.
struct ArcadeTorques {
  std::array<double, 2> drive{};
  std::array<double, 2> brake{};
  double sideGrip = 1;  ///< The share that steering leaves.
};

/// `travel` is 1, -1 or 0, as the tank moves forward, backward or hardly at all.
ArcadeTorques arcadeTorques(const ArcadeSettings& settings, const Input& input, int travel);

/// `settings` has been through sizeTank.
std::unique_ptr<Drivetrain> makeArcadeDrivetrain(const TankSettings& settings, RunningGear& gear);

}  // namespace grouser
