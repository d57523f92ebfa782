#pragma once

#include "simcore/level/tank_settings.h"
#include "simcore/sim/controllers/tank/drivetrain.h"

namespace grouser {

/// Engine, automatic gearbox and regenerative differential steering. `settings` has been through sizeTank.
std::unique_ptr<Drivetrain> makeRealisticDrivetrain(const TankSettings& settings, RunningGear& gear);

}  // namespace grouser
