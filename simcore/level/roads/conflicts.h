#pragma once

#include <array>
#include <optional>
#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// A part of a connector that comes too near another for two vehicles to pass.
struct Conflict {
  int other = 0;
  double enter = 0;
  double leave = 0;
  double otherEnter = 0;
  double otherLeave = 0;
  /// Set where the two run together, so that one can follow the other: adding it to a distance along the other gives
  /// one along this.
  std::optional<double> shift;
};

/// For each lane: its conflicts between two cars, and those where either is a long vehicle, which swings wide.
using Conflicts = std::vector<std::array<std::vector<Conflict>, 2>>;

Conflicts findConflicts(const RoadNetwork& network);

}  // namespace grouser
