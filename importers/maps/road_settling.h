// Fits roads to a terrain that they were not drawn on.
#pragma once

#include <vector>

#include "simcore/level/edit_builder.h"

namespace grouser {

/// Adds waypoints and heights to roads so that on `terrain` their grade is at most 12%, not counting ramps, and their
/// bridges and tunnels run straight between the ground at their ends. `before` is the terrain that the roads lie on
/// now, or null if their heights are for flat ground.
void settleRoads(EditBuilder& edit, const Level& level, const std::vector<Id>& roads, const Terrain& terrain,
                 const Terrain* before);

}  // namespace grouser
