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

/// How wide a path a vehicle sweeps in a turn.
enum class SweepClass { Car, Long, Articulated };

/// Two turning paths conflict if they come within this many metres, when the larger of their vehicles is of a class.
inline double conflictReach(SweepClass sweep) { return std::array{3.2, 5.1, 7.0}[static_cast<int>(sweep)]; }

/// For each lane, its conflicts.
using Conflicts = std::vector<std::vector<Conflict>>;

Conflicts findConflicts(const RoadNetwork& network, SweepClass sweep);

}  // namespace grouser
