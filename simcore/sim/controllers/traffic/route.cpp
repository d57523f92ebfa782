#include "simcore/sim/controllers/traffic/route.h"

namespace grouser {

double Swerve::offsetAt(double odometer) const {
  if (odometer >= end) return 0;
  if (odometer >= back) return held * (1 - glm::smoothstep(back, end, odometer));
  return odometer >= out || out <= start ? held : glm::mix(from, held, glm::smoothstep(start, out, odometer));
}

void Route::follow(const RoadNetwork& network, const Vec3& position, double reach, double tail) {
  for (;; ++at) {
    const Path& path = network.lanes[lane()].path;
    double along = path.nearest(position, distance() - reach, distance() + reach);
    if (along <= 0 || along >= path.length())
      along += std::clamp(glm::dot(position - path.at(along), path.directionAt(along)), -30.0, 30.0);
    odometer = legs[at].start + along;
    if (along < path.length() || at + 1 == std::ssize(legs)) break;
  }
  for (; at > 0 && legs[1].start < odometer - tail; --at) legs.erase(legs.begin());
}

LanePlace Route::placeAt(double ahead) const {
  std::size_t leg = 0;
  while (leg + 1 < legs.size() && legs[leg + 1].start <= odometer + ahead) ++leg;
  return {legs[leg].lane, odometer + ahead - legs[leg].start};
}

Vec3 Route::pointAt(const RoadNetwork& network, double ahead, const Swerve& beside) const {
  const LanePlace place = placeAt(ahead);
  const Path& path = network.lanes[place.lane].path;
  const double offset = beside.offsetAt(odometer + ahead);
  return offset == 0 ? path.at(place.distance)
                     : path.at(place.distance) + leftOf(path.directionAt(place.distance)) * offset;
}

}  // namespace grouser
