// A spatial index of roads by their waypoints, for picking and snapping in the editor.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "simcore/level/level.h"

namespace grouser {

/// Only horizontal positions are indexed, so sculpting the terrain does not invalidate the index.
class WaypointIndex {
 public:
  /// Call after the entity `id` has been added, changed or removed.
  void update(const Level& level, Id id);

  /// The roads that have a waypoint within a metre of the point, and perhaps some others.
  std::set<Id> roadsAt(const Vec3& point) const;
  /// The roads that have a waypoint within `radians` of the ray, and perhaps others. The ray's direction must be unit.
  std::set<Id> roadsAlong(const Ray& ray, double radians, const Terrain& terrain) const;

 private:
  using Square = std::pair<int, int>;

  std::map<Square, std::vector<Id>> roads_;
  std::map<Id, std::set<Square>> squares_;
  double furthestFromGround_ = 0;
};

}  // namespace grouser
