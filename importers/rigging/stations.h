// Groups candidate wheels into stations: one for each hub on each side of the vehicle.
#pragma once

#include <optional>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// The X of the plane of symmetry, by a vote of mirrored pairs. `rounds` must be largest first, here and below.
std::optional<double> findMiddle(const std::vector<WheelStation>& rounds);

/// Merges discs that share a hub into one WheelStation, with X measured from `middle`. Drops discs with no mirror
/// image, and those that lie within a larger disc, such as its bolts.
std::vector<WheelStation> gatherStations(std::vector<WheelStation> rounds, double middle);

/// The discs on the plane of symmetry that could be a three-wheeler's single wheel, with X measured from `middle`.
std::vector<WheelStation> centralWheels(const std::vector<WheelStation>& rounds, double middle);

}  // namespace grouser
