#pragma once

#include "simcore/base/json.h"
#include "simcore/roads/network.h"

namespace grouser {

/// As docs/export.md describes it.
Json laneGraph(const Level& level, const RoadNetwork& network);

}  // namespace grouser
