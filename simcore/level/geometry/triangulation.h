// Cuts plane polygons into triangles.
#pragma once

#include <array>
#include <vector>

#include "simcore/core/math.h"

namespace grouser {

/// Covers the first ring, less the rings after it, which are its holes. Rings and triangles may turn either way, and
/// an outline may cross itself.
std::vector<std::array<Vec2, 3>> triangulatePolygon(const std::vector<std::vector<Vec2>>& rings);

}  // namespace grouser
