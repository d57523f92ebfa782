#include "simcore/level/roads/turning_places.h"

#include <algorithm>
#include <cmath>

#include "simcore/level/roads/intersections.h"

namespace grouser {

double ringSetback(double radius) {
  return std::sqrt(std::pow(radius + Ring::approachRadius, 2) - std::pow(1.75 + Ring::approachRadius, 2)) +
         junctionLead;
}

TurningPlaces::TurningPlaces(const RoadNetwork& network, const Terrain& terrain) : terrain_(terrain) {
  for (const Road& road : network.roads) {
    widest_ = std::max(widest_, road.settings->halfWidth());
    for (int mark = 0; mark * markSpacing < road.centre.length(); ++mark)
      marks_.insert(road.centre.at(mark * markSpacing), {&road, mark * markSpacing});
  }
}

std::optional<Vec3> TurningPlaces::claim(const Road& road, int side, double room) {
  const FreeEnd& end = road.settings->at(static_cast<RoadEnd>(side));
  const double setback = ringSetback(Junction::turningRadius);
  if (!road.settings->twoWay || end.kind == DeadEnd::Open || end.carsPerHour > 0 || room < setback + 12) return {};
  // Centre the circle straight ahead of where the road is cut off, even if the rest of the road bends away.
  const double onward = setback * (2 * side - 1);
  const double last = side * road.centre.length();
  Vec3 point = road.centre.at(last - onward) + road.centre.directionAt(last - onward) * onward;
  point.y = road.centre.at(last).y;
  const Vec3 margin(2 * Junction::turningRadius);
  if (end.kind != DeadEnd::TurnRound && !(road.settings->surface && terrain_.covers(point - margin) &&
                                          terrain_.covers(point + margin) && !isCrowded(road, side, point)))
    return {};
  taken_.insert(point, point);
  return point;
}

bool TurningPlaces::isCrowded(const Road& road, int side, const Vec3& point) const {
  bool crowded = false;
  taken_.visitNear(point, 2 * Junction::turningRadius + 4, [&](const Vec3& other) {
    crowded = crowded || glm::distance(other, point) < 2 * Junction::turningRadius + 4;
  });
  marks_.visitNear(
      point, Junction::turningRadius + 3 + widest_ + markSpacing, [&](const std::pair<const Road*, double>& mark) {
        const Road& other = *mark.first;
        const double along = other.centre.nearest(point, mark.second, mark.second + markSpacing);
        if (&other == &road && std::abs(along - side * road.centre.length()) < ringSetback(Junction::turningRadius) + 8)
          return;
        const Vec3 nearest = other.centre.at(along);
        crowded =
            crowded || (levelDistance(nearest, point) < Junction::turningRadius + 3 + other.settings->halfWidth() &&
                        std::abs(nearest.y - point.y) < 4);
      });
  return crowded;
}

}  // namespace grouser
