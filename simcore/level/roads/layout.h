// Divides roads into junctions and the stretches between them.
#pragma once

#include "simcore/level/roads/network.h"

namespace grouser {

/// Cuts the network's roads into stretches and junctions, and gives each junction its arms and its settings.
void layOut(RoadNetwork& network, const Level& level);

}  // namespace grouser
