// How a driver allows for slippery ground.
#pragma once

#include "simcore/sim/controllers/traffic/driver.h"
#include "simcore/sim/physics/ground.h"

namespace grouser {

/// Sets the driver's `comfort` for the least grip under its wheels and along its route.
void allowForGrip(Driver& driver, const RoadNetwork& network, const Ground& ground);

}  // namespace grouser
