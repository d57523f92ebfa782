// Fits roads to a terrain that they were not drawn on.
#pragma once

#include <vector>

#include "simcore/level/edit_builder.h"

namespace grouser {

/// Adds waypoints and heights to roads, so that on `terrain` they climb no more than 12% besides their ramps, and their
/// bridges and tunnels run straight between the ground at their ends. `before` is the terrain that they lie on now,
/// or null if their heights are those for flat ground.
void settleRoads(EditBuilder& edit, const Level& level, const std::vector<Id>& roads, const Terrain& terrain,
                 const Terrain* before);

}  // namespace grouser
