// Finds conflict zones: the places where two paths through a junction cross, merge or pass too close.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// A conflict zone between this connector and the connector `other`. It runs from `enter` to `leave` metres along this
/// one, and from `otherEnter` to `otherLeave` along the other.
struct Conflict {
  int other = 0;
  double enter = 0;
  double leave = 0;
  double otherEnter = 0;
  double otherLeave = 0;
  /// Set where the two connectors merge or diverge, so that one vehicle can follow another. A distance along the other
  /// connector plus `shift` is the distance along this one.
  std::optional<double> shift;
};

/// For each lane: [0] its conflicts between two cars, and [1] those where either vehicle is long and swings wide.
using Conflicts = std::vector<std::array<std::vector<Conflict>, 2>>;

Conflicts findConflicts(const RoadNetwork& network);

}  // namespace grouser
