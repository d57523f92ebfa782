// Finds road wheels that are only a relief on the side of a solid track, as they are in a scan.
#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// The row of equal circles that stands on `ground`, between two values of Z. Positions are after `turn`, and have no
/// X. It is empty unless there are at least three.
std::vector<Disc> findEmbossedWheels(const Survey& survey, const Mat3& turn, double ground, const Vec2& ends);

}  // namespace grouser
