#pragma once

#include <map>
#include <set>
#include <vector>

#include "simcore/level/level.h"

namespace grouser {

/// Finds roads by where their waypoints are on the ground plane, so that sculpting leaves it as it is.
class WaypointIndex {
 public:
  /// After that entity has been added, changed or removed.
  void update(const Level& level, Id id);

  /// At least the roads that have a waypoint within a metre of the point.
  std::set<Id> roadsAt(const Vec3& point) const;
  /// At least those that have one within an angle of the ray, whose direction is of unit length.
  std::set<Id> roadsAlong(const Ray& ray, double radians, const Terrain& terrain) const;

 private:
  using Square = std::pair<int, int>;

  std::map<Square, std::vector<Id>> roads_;
  std::map<Id, std::set<Square>> squares_;
  double furthestFromGround_ = 0;
};

}  // namespace grouser
