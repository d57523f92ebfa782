// Recompiles roads locally after an edit. A network's parts refer to each other by index, so it can only be compiled
// whole. On a large level the editor therefore compiles the roads near an edit as a small network (a patch), and shows
// that until another thread has recompiled everything.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "simcore/level/geometry/area.h"
#include "simcore/level/roads/compiled_roads.h"

namespace grouser {

/// The area and the entities that edits have affected since the roads were last compiled whole.
struct RoadChanges {
  Area area;
  std::set<Id> entities;  ///< Roads and junctions.

  void add(const RoadChanges& more);
};

struct RoadPatch {
  RoadChanges changes;
  /// The patch's roads, cut short. The network is valid only within `changes.area`, but the terrain covers the whole
  /// level.
  CompiledRoads local;
  std::map<Id, Road> edited;  ///< The roads among `changes.entities`, at their full length.
  // The stretches and junctions in the area, as indices into `pavings`: `pieces` in `local`, and `replaced` in the
  // whole network.
  std::set<int> pieces;
  std::set<int> replaced;
};

inline int pieceOf(const RoadNetwork& network, const Lane& lane) {
  return lane.isConnector() ? static_cast<int>(network.stretches.size()) + lane.junction
                            : network.ways[lane.way].stretch;
}

/// Finds a road's current version, in the patch or else in the whole network. `patch` may be null.
const Road* findRoad(Id id, const CompiledRoads& whole, const RoadPatch* patch);

/// What an applied edit changed in the roads that `whole` and `patch` show. Nothing if the change is too large to
/// patch.
std::optional<RoadChanges> roadChangesOf(const Level& level, const Edit& edit, const CompiledRoads& whole,
                                         const RoadPatch* patch);

/// Compiles a patch. Terrain tiles that equal those in `shown` are shared with it.
std::shared_ptr<const RoadPatch> buildRoadPatch(const Level& level, const CompiledRoads& whole, RoadChanges changes,
                                                const Terrain& shown);

}  // namespace grouser
