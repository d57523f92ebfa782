// Exports the road network's lanes and junctions as JSON, for traffic in other engines.
#pragma once

#include "simcore/level/fields/json.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// docs/export.md describes the format.
Json laneGraph(const Level& level, const RoadNetwork& network);

}  // namespace grouser
