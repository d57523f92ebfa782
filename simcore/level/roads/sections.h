// Gives roads and junctions their final heights, cross slopes and widths.
#pragma once

#include "simcore/level/roads/network.h"

namespace grouser {

/// Fits a plane to each junction, blends the roads onto those planes, widens their bends, and sorts the arms.
void shapeSections(RoadNetwork& network);

}  // namespace grouser
