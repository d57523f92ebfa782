// Builds the lanes along each stretch of road, and the connectors that join them through junctions.
#pragma once

#include "simcore/level/roads/network.h"

namespace grouser {

/// Gives each stretch its ways and their lanes.
void addWays(RoadNetwork& network);
/// Joins the lanes that enter a junction to those that leave it. Call chooseRules on the junction first.
void addConnectors(RoadNetwork& network, int junction);

/// How many lane widths to the left of the centre line a lane lies, seen along its own way. Lane 0 is at the kerb.
inline double laneOffset(int lanesBothWays, Side traffic, double lane) {
  return signOf(traffic) * ((lanesBothWays - 1) / 2.0 - lane);
}
inline double laneOffset(const Stretch& stretch, Side traffic, double lane) {
  return laneOffset(stretch.lanes[0] + stretch.lanes[1], traffic, lane);
}

}  // namespace grouser
