// Triangulates plane polygons with holes.
#pragma once

#include <array>
#include <vector>

#include "simcore/core/math.h"

namespace grouser {

/// Triangulates the first ring, with the later rings as holes. Rings and triangles may have either winding, and a ring
/// may cross itself.
std::vector<std::array<Vec2, 3>> triangulatePolygon(const std::vector<std::vector<Vec2>>& rings);

}  // namespace grouser
