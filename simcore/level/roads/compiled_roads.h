// Compiles a level's roads into a lane network, paved surfaces and graded terrain.
#pragma once

#include <memory>
#include <vector>

#include "simcore/level/roads/paving.h"

namespace grouser {

/// Everything derived from a level's roads and terrain. The editor and the simulation each keep a copy.
struct CompiledRoads {
  RoadNetwork network;
  std::vector<Paving> pavings;  ///< One for each stretch, then one for each junction.
  Land land;
};

/// Compiles all of a level's roads. Graded terrain tiles that equal those in `before` are shared with it.
std::shared_ptr<const CompiledRoads> compileRoads(const Level& level, const Terrain* before = nullptr);
/// Adds the bridge, the island and the posts of one of the `pavings`, once the `land` is known.
void addSolids(CompiledRoads& roads, int piece);

/// The first id for road meshes, signs and their bodies, which need ids but are not entities.
inline constexpr Id firstRoadPartId{terrainId.value + 1};

}  // namespace grouser
