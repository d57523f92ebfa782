// Finds the places where one road was meant to pass over another, but the two have become a junction.
#pragma once

#include <vector>

#include "simcore/sim/problems.h"

namespace grouser {

void findBridgeProblems(std::vector<Problem>& found, const Level& level, const RoadNetwork& network);

}  // namespace grouser
