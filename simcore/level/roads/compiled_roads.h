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
  std::vector<Face> lid;  ///< The ground over the tunnels.
};

/// Compiles all of a level's roads. Graded terrain tiles that equal those in `before` are shared with it.
std::shared_ptr<const CompiledRoads> compileRoads(const Level& level, const Terrain* before = nullptr);
/// Adds the bridge, the island and the posts of one of the `pavings`, once the `land` is known.
void addSolids(CompiledRoads& roads, int piece);

/// The first id for road meshes, signs and their bodies, which need ids but are not entities.
inline constexpr Id firstRoadPartId{terrainId.value + 1};
/// The id of a sign's post, by its number among the posts of all pavings, or of a piece of a row, by its `pieceNumber`.
inline Id postBodyId(std::uint64_t number) { return {firstRoadPartId.value + (1ULL << 40) + number}; }

}  // namespace grouser
