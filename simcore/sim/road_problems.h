// Validation of roads, junctions and the vehicles that drive on them.
#pragma once

#include <vector>

#include "simcore/sim/problems.h"

namespace grouser {

/// Appends the warnings to `found`, each with an automatic fix where there is one.
void findRoadProblems(std::vector<Problem>& found, const Level& level, const ModelLibrary& models,
                      const RoadNetwork& network);

}  // namespace grouser
