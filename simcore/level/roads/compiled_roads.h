#pragma once

#include <memory>
#include <vector>

#include "simcore/level/roads/paving.h"

namespace grouser {

/// Everything that follows from a level's roads and terrain. The editor and the simulation each keep one.
struct CompiledRoads {
  RoadNetwork network;
  std::vector<Paving> pavings;  ///< One for each stretch, then one for each junction.
  Land land;
};

/// Terrain tiles that come out as they were in `before` are shared with it.
std::shared_ptr<const CompiledRoads> compileRoads(const Level& level, const Terrain* before = nullptr);

/// What is drawn of the roads, and the bodies of bridges, are no entities. They have ids from this one up.
inline constexpr Id firstRoadPartId{terrainId.value + 1};

}  // namespace grouser
