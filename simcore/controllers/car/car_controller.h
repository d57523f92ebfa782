#pragma once

#include "simcore/controllers/controller.h"

namespace grouser {

/// Null unless the entity is a car with a drivable model.
std::unique_ptr<Controller> makeCar(const Spawn& spawn);

}  // namespace grouser
