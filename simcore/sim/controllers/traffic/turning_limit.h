// How tight a lane a vehicle can follow.
#pragma once

#include "simcore/level/roads/network.h"

namespace grouser {

/// Radii, in metres, of the path of the guide point that a driver keeps on its lane.
struct TurningLimit {
  TurningLimit() = default;
  /// `pivotRadius` is the pivot's at full lock, and `guideAhead` is how far the guide point is ahead of the pivot.
  TurningLimit(double pivotRadius, double guideAhead);

  double radiusFor(const Lane& lane) const;
  /// A lane may be 5% tighter, since the vehicle can run that little wide.
  bool allows(const Lane& lane) const { return lane.tightest * radiusFor(lane) <= 1.05; }

  double circle = 0;  ///< Round and round.
  double corner = 0;  ///< From straight, through at most 150°.
};

}  // namespace grouser
