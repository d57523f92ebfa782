// Lays out the paint on roads: lane lines, arrows, stop lines and zebra crossings.
#pragma once

#include <array>
#include <vector>

#include "simcore/level/roads/paving.h"

namespace grouser {

/// A convex patch of paint, at the height of the asphalt.
struct Marking {
  enum Kind { SolidLine, DashedLine, ArrowStem, ArrowHead, StopLine, Zebra };

  Kind kind = SolidLine;
  std::array<Vec3, 4> corners{};  ///< An arrow's head begins at its tip.

  Vec3 centre() const { return (corners[0] + corners[1] + corners[2] + corners[3]) / 4.0; }
};

std::vector<Marking> markingsOf(const RoadNetwork& network, const Stretch& stretch, const Paving& paving);
std::vector<Marking> markingsOf(const RoadNetwork& network, const Junction& junction);

// In metres.
inline constexpr double stripeWidth = 0.14;
inline constexpr double dashPeriod = 8;
/// The share of each period that a dash takes, in its middle.
inline constexpr double dashShare = 0.44;

}  // namespace grouser
