#pragma once

#include "simcore/sim/controllers/controller.h"

namespace grouser {

/// Null unless the entity is a tank with a drivable model.
std::unique_ptr<Controller> makeTank(const Spawn& spawn);

}  // namespace grouser
