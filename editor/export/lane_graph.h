#pragma once

#include "simcore/level/fields/json.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// As docs/export.md describes it.
Json laneGraph(const Level& level, const RoadNetwork& network);

}  // namespace grouser
