#pragma once

#include <vector>

#include "simcore/sim/problems.h"

namespace grouser {

/// Adds what is wrong with the roads, their junctions and the vehicles that are to drive on them.
void findRoadProblems(std::vector<Problem>& found, const Level& level, const ModelLibrary& models,
                      const RoadNetwork& network);

}  // namespace grouser
