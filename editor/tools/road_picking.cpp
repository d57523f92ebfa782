#include "editor/tools/road_picking.h"

#include <set>

#include "editor/tools/picking.h"
#include "simcore/level/roads/segment.h"

namespace grouser {

std::optional<WaypointRef> waypointUnder(const Document& document, const Pointer& pointer,
                                         const std::vector<WaypointRef>& ignored) {
  const Level& level = document.level();
  std::optional<WaypointRef> nearest;
  double least = infinity;
  const double radians = 1.5 * grabPixels * pointer.camera.pixelSize(pointer.screen);
  const Ray ray{pointer.ray().origin, glm::normalize(pointer.ray().direction)};
  for (const Id road : document.scene().waypoints().roadsAlong(ray, radians, *level.terrain())) {
    const std::vector<Vec3> points = waypointsOf(level, road);
    const double favour = std::ranges::count(document.selection(), road) > 0 ? 0.5 : 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const double pixels = pointer.pixelsTo(points[i]);
      if (pixels > grabPixels || pixels - favour >= least) continue;
      const WaypointRef ref{road, level.entity(road)->get<RoadSettings>()->waypoints[i].id};
      if (std::ranges::count(ignored, ref) > 0) continue;
      least = pixels - favour;
      nearest = ref;
    }
  }
  return nearest;
}

Id roadAt(const RoadNetwork& network, const Vec3& point, const std::vector<WaypointRef>& ignored) {
  constexpr double widest = 60;
  std::set<const Road*> near;
  network.marks.visitNear(point, widest, [&](const LanePlace& mark) {
    near.insert(&network.roadOf(network.ways[network.lanes[mark.lane].way]));
  });
  Id found;
  double least = infinity;
  for (const Road* road : near) {
    const Vec3 centre = road->centre.at(road->centre.nearest(point));
    const double distance = glm::distance(centre, point);
    if (levelDistance(centre, point) > road->settings->halfWidth() || std::abs(centre.y - point.y) > 2 ||
        distance >= least)
      continue;
    if (std::ranges::count(ignored, road->id(), &WaypointRef::road) > 0) continue;
    least = distance;
    found = road->id();
  }
  return found;
}

std::optional<RoadSpot> spotUnder(const Document& document, const Pointer& pointer, double grid, bool onScenery,
                                  const std::vector<WaypointRef>& ignored) {
  const Level& level = document.level();
  const auto heightOf = [&](const Vec3& point) { return point.y - level.terrain()->groundAt(point).y; };
  if (const std::optional<WaypointRef> ref = waypointUnder(document, pointer, ignored)) {
    const Vec3 point = positionOf(level, *ref);
    return RoadSpot{point, heightOf(point), ref->road, ref->waypoint};
  }
  const std::optional<Pick> hit = pick(document.scene().frame(level), pointer.ray(), [&](Id id) {
    return id >= firstRoadPartId ? ignored.empty() : onScenery && vehicleKind(*level.entity(id)) == RigKind::None;
  });
  if (!hit) return {};
  const RoadNetwork& network = document.scene().networkAt(hit->point);
  if (const Id road = roadAt(network, hit->point, ignored)) {
    const Path& centre = network.findRoad(road)->centre;
    const Vec3 point = centre.at(centre.nearest(hit->point));
    const int junction = network.junctionAt(hit->point);
    return RoadSpot{point,
                    std::abs(heightOf(point)) < 0.5 ? 0 : heightOf(point),
                    road,
                    {},
                    junction >= 0 && network.junctions[junction].isCrossing()};
  }
  const double height = hit->id && hit->id < firstRoadPartId ? heightOf(hit->point) : 0;
  const Vec3 point = grid > 0 ? glm::round(hit->point / grid) * grid : hit->point;
  return RoadSpot{level.terrain()->groundAt(point) + upward * height, height};
}

}  // namespace grouser
