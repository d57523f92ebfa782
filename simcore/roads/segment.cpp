#include "simcore/roads/segment.h"

namespace grouser {

std::vector<Vec3> waypointsOf(const Level& level, Id road) {
  std::vector<Vec3> points;
  if (!level.holds(Target::Road, road)) return points;
  const Transform world = level.world(road);
  for (const Waypoint& waypoint : level.entity(road)->get<RoadSettings>()->waypoints) {
    points.push_back(level.terrain()->groundAt(world.apply(waypoint.position)));
  }
  return points;
}

Path centreLine(const Level& level, Id road) {
  if (!level.holds(Target::Road, road)) return {};
  const RoadSettings& settings = *level.entity(road)->get<RoadSettings>();
  std::vector<Vec3> points = Path::through(waypointsOf(level, road), settings.curved, settings.leadsTo(road)).points();
  for (Vec3& point : points) point = level.terrain()->groundAt(point);
  return Path(points);
}

}  // namespace grouser
