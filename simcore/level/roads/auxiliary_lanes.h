// Adds auxiliary lanes to a laid-out network: acceleration and deceleration lanes at ramps, and turn lanes.
#pragma once

#include "simcore/level/roads/network.h"

namespace grouser {

/// Splits each stretch that needs such a lane in two, with a taper between: a junction of two arms, at which the lane
/// begins or ends. Call it once the junctions have their arms, and before the sections are shaped.
void addAuxiliaryLanes(RoadNetwork& network);

}  // namespace grouser
