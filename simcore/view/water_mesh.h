// The surface of a body of water as a model.
#pragma once

#include "simcore/level/landscape/waters.h"
#include "simcore/level/model_library.h"

namespace grouser {

/// It lies on the terrain's grid, so that each vertex knows the depth under it, and is clear where that is small. A sea
/// goes on past the terrain's edge. There is no model if no terrain is under the surface.
Appearance lookOfWater(const WaterBody& water, const Terrain& terrain);

}  // namespace grouser
