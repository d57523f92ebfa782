#include "simcore/controllers/traffic/route.h"

namespace grouser {

double Route::remaining() const {
  double sum = -distance_;
  for (const int lane : lanes_) sum += (*graph_)[lane].path.length();
  return sum;
}

void Route::follow(const Vec3& position, double reach) {
  const Path& path = (*graph_)[lanes_[0]].path;
  distance_ = path.nearest(position, distance_ - reach, distance_ + reach);
  if (distance_ < path.length() || lanes_.size() == 1) return;
  lanes_.erase(lanes_.begin());
  distance_ = (*graph_)[lanes_[0]].path.nearest(position, 0, reach);
}

void Route::extend(double length, Random& random) {
  constexpr std::size_t mostLanes = 64;
  while (remaining() < length && !deadEnds() && lanes_.size() < mostLanes) {
    const std::vector<LaneLink>& links = (*graph_)[lanes_.back()].next;
    lanes_.push_back(random.pick(links, [](const LaneLink& link) { return link.weight; }).lane);
  }
}

LanePlace Route::placeAt(double ahead) const {
  double distance = distance_ + ahead;
  std::size_t i = 0;
  for (; i + 1 < lanes_.size() && distance > (*graph_)[lanes_[i]].path.length(); ++i) {
    distance -= (*graph_)[lanes_[i]].path.length();
  }
  return {lanes_[i], distance};
}

Vec3 Route::pointAt(double ahead) const {
  const LanePlace place = placeAt(ahead);
  return (*graph_)[place.lane].path.at(place.distance);
}

}  // namespace grouser
