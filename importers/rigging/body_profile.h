// A vehicle's body as heights and widths along its length, from which its front and its type are told.
#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// It leaves out turrets and guns. The lists have one entry for each slice, from -Z to +Z, in the model's units.
struct BodyProfile {
  explicit BodyProfile(const Survey& survey);

  /// The mean of a list over some of the length. 0 is the end that `sign` gives, and 1 the other.
  static double meanFrom(const std::vector<double>& list, double sign, double from, double to);
  /// From -0.5 to 0.5: where along the body a slice lies.
  double placeOf(std::size_t slice) const {
    return (static_cast<double>(slice) + 0.5) / static_cast<double>(tops.size()) - 0.5;
  }

  Box bounds;
  double height = 0;  ///< These two leave out aerials and mirrors.
  double width = 0;
  std::vector<double> tops;     ///< The height that half of the slice's middle reaches.
  std::vector<double> bottoms;  ///< The least height.
  std::vector<double> widths;
  std::vector<double> upperWidths;  ///< The width above the wheels.
};

}  // namespace grouser
