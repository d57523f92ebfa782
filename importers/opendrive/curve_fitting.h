// Fits OpenDRIVE's lines, arcs and cubics to points that are about a metre apart.
#pragma once

#include <span>
#include <vector>

#include "importers/opendrive/reference_line.h"

namespace grouser::xodr {

struct FittedLine {
  std::vector<Geometry> planView;
  std::vector<double> s;  ///< Where each pose lies along the line. The last is its length.
};

/// A line with no kink that begins and ends at the first and last pose, and passes within `tolerance` of the others.
/// Neighbouring poses must be distinct.
FittedLine fitPlanView(std::span<const Pose> poses, double tolerance);

/// A profile that passes through the first and last value, and within `tolerance` of the others.
Profile fitProfile(std::span<const double> s, std::span<const double> values, double tolerance);

}  // namespace grouser::xodr
