#pragma once

#include "simcore/level/roads/network.h"

namespace grouser {

/// Tilts each junction to suit its roads, eases the roads onto it, widens their bends, and puts the arms in order.
void shapeSections(RoadNetwork& network);

}  // namespace grouser
