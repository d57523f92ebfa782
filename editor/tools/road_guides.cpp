#include "editor/tools/road_guides.h"

#include "simcore/roads/segment.h"

namespace grouser {
namespace {

void addArrowedPath(Lines& lines, const Path& path, Colour colour) {
  if (path.empty()) return;
  for (std::size_t i = 1; i < path.points().size(); ++i)
    lines.push_back({path.points()[i - 1], path.points()[i], colour});
  const int arrows = std::max(1, static_cast<int>(path.length() / 16));
  for (int i = 0; i < arrows; ++i) {
    const double distance = path.length() * (i + 0.5) / arrows + 1.3;
    addChevron(lines, path.at(distance), path.directionAt(distance), 1.6, colour);
  }
}

}  // namespace

void addRoadGuides(Lines& lines, const Level& level, Id road, Colour colour) {
  const Path centre = centreLine(level, road);
  addArrowedPath(lines, centre, colour);
  for (const RoadLink& link : level.entity(road)->get<RoadSettings>()->next) {
    addArrowedPath(lines, Path::joining(centre, centreLine(level, link.road)), linkColour);
  }
  const std::vector<Vec3> waypoints = waypointsOf(level, road);
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    const bool isLast = i + 1 == waypoints.size();
    addDot(lines, waypoints[i],
           i == 0   ? roadStartColour
           : isLast ? roadEndColour
                    : Colour(),
           i == 0 || isLast ? 12 : 8);
  }
}

}  // namespace grouser
