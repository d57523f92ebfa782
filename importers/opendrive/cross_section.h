// Finds the lanes that cars can use at one place on an OpenDRIVE road.
#pragma once

#include <array>
#include <vector>

#include "importers/opendrive/xodr.h"

namespace grouser::xodr {

/// The lanes of one direction.
struct LaneGroup {
  std::vector<int> ids;  ///< Of those that are wide enough for a car, from the kerb inward.
  double width = 0;      ///< Of those lanes together.
  double limit = 0;      ///< The highest of their speed limits, in m/s.
  /// The t of its edges. These include a lane that is still opening, so that they move smoothly.
  double right = infinity;
  double left = -infinity;
};

/// By the End toward which they are driven.
std::array<LaneGroup, 2> lanesAt(const Road& road, double s);
bool isForCars(const Lane& lane);

}  // namespace grouser::xodr
