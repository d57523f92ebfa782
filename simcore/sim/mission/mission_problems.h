// Finds what would keep a level's rules, opponents or race from working.
#pragma once

#include "simcore/sim/problems.h"

namespace grouser {

void findMissionProblems(std::vector<Problem>& found, const Level& level, const RoadNetwork& network);

}  // namespace grouser
