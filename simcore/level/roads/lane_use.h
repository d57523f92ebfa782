// Lane use at a junction: which lanes each turn is taken from, and which lanes they lead to.
#pragma once

#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// One turn from an arm.
struct ArmTurn {
  int arm = 0;  ///< The arm that it leaves by.
  double weight = 1;
  double angle = 0;  ///< Positive away from the kerb, across the oncoming traffic.
  /// Pairs of a lane of the approach and a lane of the exit, each counted from 0 at the kerb.
  std::vector<std::pair<int, int>> lanes;
};

/// The turns that are allowed from an arm, from the kerb side to the offside. Every lane has at least one.
std::vector<ArmTurn> turnsFrom(const RoadNetwork& network, const Junction& junction, int arm);

}  // namespace grouser
