// Finds which roads are connected, and which ways traffic can reach.
#pragma once

#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// Traffic is taken to spread from the open ends and the cycles of the largest connected group of roads.
struct Reach {
  std::vector<int> group;  ///< The connected component of each road. `main` is the longest component.
  int main = 0;
  std::vector<bool> reached;  ///< For each way, whether traffic can reach it.
};

Reach findReach(const RoadNetwork& network);

}  // namespace grouser
