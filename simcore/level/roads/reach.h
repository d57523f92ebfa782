#pragma once

#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// Where traffic comes to, spreading from the open ends and the circuits of the largest group of joined roads.
struct Reach {
  std::vector<int> group;  ///< By road. Those that are joined have the same number.
  int main = 0;
  std::vector<bool> reached;  ///< By way.
};

Reach findReach(const RoadNetwork& network);

}  // namespace grouser
