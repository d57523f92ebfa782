#include "simcore/level/roads/waypoint_index.h"

#include "simcore/level/road_settings.h"
#include "simcore/level/roads/segment.h"

namespace grouser {
namespace {

constexpr double indexSide = 100;

std::pair<int, int> indexSquareOf(const Vec3& point) {
  return {static_cast<int>(std::round(point.x / indexSide)), static_cast<int>(std::round(point.z / indexSide))};
}

}  // namespace

void WaypointIndex::update(const Level& level, Id id) {
  if (const auto old = squares_.extract(id)) {
    for (const Square& square : old.mapped()) {
      std::erase(roads_[square], id);
      if (roads_[square].empty()) roads_.erase(square);
    }
  }
  if (!level.holds(Target::Road, id)) return;
  for (const Vec3& point : waypointsOf(level, id)) {
    if (squares_[id].insert(indexSquareOf(point)).second) roads_[indexSquareOf(point)].push_back(id);
  }
  for (const Waypoint& waypoint : level.entity(id)->get<RoadSettings>()->waypoints)
    furthestFromGround_ = std::max(furthestFromGround_, std::abs(waypoint.position.y));
}

std::set<Id> WaypointIndex::roadsAt(const Vec3& point) const {
  std::set<Id> found;
  for (int corner = 0; corner < 8; ++corner) {
    const auto square = roads_.find(indexSquareOf(Box{point, point}.grown(1).corner(corner)));
    if (square != roads_.end()) found.insert(square->second.begin(), square->second.end());
  }
  return found;
}

std::set<Id> WaypointIndex::roadsAlong(const Ray& ray, double radians, const Terrain& terrain) const {
  const double low = terrain.bounds().low.y - furthestFromGround_;
  const double high = terrain.bounds().high.y + furthestFromGround_;
  std::set<Id> found;
  for (const auto& [square, roads] : roads_) {
    const Vec3 middle = Vec3(square.first, 0, square.second) * indexSide;
    const Box column{middle + Vec3(-indexSide / 2, low, -indexSide / 2),
                     middle + Vec3(indexSide / 2, high, indexSide / 2)};
    const double furthest = glm::length(glm::abs(column.centre() - ray.origin) + column.size() / 2.0);
    if (intersect(ray, column.grown(radians * furthest))) found.insert(roads.begin(), roads.end());
  }
  return found;
}

}  // namespace grouser
