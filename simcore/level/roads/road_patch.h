#pragma once

#include <memory>
#include <set>

#include "simcore/level/geometry/area.h"
#include "simcore/level/roads/compiled_roads.h"

// A network's parts refer to each other by their places in its lists, so it can only be compiled whole. On a large
// level the editor therefore compiles the roads about an edit as a small network of their own, and uses that in their
// place until the whole has been compiled again on another thread.
namespace grouser {

/// What edits have done to the roads since a CompiledRoads was built.
struct RoadChanges {
  Area area;
  std::set<Id> entities;  ///< Roads and junctions.

  void add(const RoadChanges& more);
};

struct RoadPatch {
  RoadChanges changes;
  /// Its network is right only within the area. Its terrain is the whole level's.
  CompiledRoads local;
  // Stretches and junctions, by their places among the pavings: its own in the area, and those of the whole there.
  std::set<int> pieces;
  std::set<int> replaced;
};

inline int pieceOf(const RoadNetwork& network, const Lane& lane) {
  return lane.isConnector() ? static_cast<int>(network.stretches.size()) + lane.junction
                            : network.ways[lane.way].stretch;
}

/// The road as it is now. `patch` may be null.
const Road* findRoad(Id id, const CompiledRoads& whole, const RoadPatch* patch);

/// What an edit, already applied, did to the roads that `whole` and `patch` show. Nothing if it reaches too far.
std::optional<RoadChanges> roadChangesOf(const Level& level, const Edit& edit, const CompiledRoads& whole,
                                         const RoadPatch* patch);

/// Terrain tiles that come out as they are in `shown` are shared with it.
std::shared_ptr<const RoadPatch> buildRoadPatch(const Level& level, const CompiledRoads& whole, RoadChanges changes,
                                                const Terrain& shown);

}  // namespace grouser
