#include "importers/rigging/articulation.h"

#include <algorithm>

namespace grouser {
namespace {

/// In wheel radii: the shortest wheelbase of a tractor, and the least gap from its last axle to the trailer's first.
constexpr double shortestTractor = 4.5;
constexpr double shortestGap = 4;

/// `places` are `front` × Z of the axles, from the front. The trailer has those from `first` on.
std::optional<TowedPart> splitAt(const Survey& survey, double front, const std::vector<double>& places,
                                 std::size_t first) {
  const double radius = survey.radius;
  if (places[0] - places[first - 1] < shortestTractor * radius ||
      places[first - 1] - places[first] < shortestGap * radius)
    return {};
  const auto spanOf = [&](int island) {
    const Box& box = survey.islands[island].box;
    return front > 0 ? Vec2(box.low.z, box.high.z) : Vec2(-box.high.z, -box.low.z);
  };
  // The trailer's body is what lies over its first axle, and its floor is the underside of that above the tractor.
  TowedPart towed{front, (places[first - 1] + places[first]) / 2};
  double nose = -infinity;
  double floor = infinity;
  for (const int island : survey.withRole(Role::Hull)) {
    if (spanOf(island).x > places[first]) continue;
    nose = std::max(nose, spanOf(island).y);
    for (const Vec3& point : survey.islands[island].points) {
      if (front * point.z > places[first - 1] - radius) floor = std::min(floor, point.y);
    }
  }
  // A frame that goes on at the height of the hubs is the chassis of one rigid lorry.
  if (nose > places[0] - radius || nose < places[first] + 2 * radius || floor < 1.6 * radius) return {};
  bool hasChassis = false;
  for (const int island : survey.visible()) {
    const Vec2 span = spanOf(island);
    const bool isLoad = span.y < nose + 0.2 * radius && survey.islands[island].box.low.y > floor - 0.1 * radius;
    const bool isTowed = span.x < places[first - 1] - 2.5 * radius || isLoad;
    if (isTowed) towed.islands.push_back(island);
    hasChassis = hasChassis || (!isTowed && span.y - span.x > 0.5 * (places[0] - places[first - 1]));
  }
  return hasChassis ? std::optional(towed) : std::nullopt;
}

}  // namespace

std::optional<TowedPart> findTrailer(const Survey& survey) {
  for (const double front : {1, -1}) {
    std::vector<double> places = survey.axlePlaces();
    for (double& place : places) place *= front;
    std::ranges::sort(places, std::greater());
    for (std::size_t first = 2; first < places.size(); ++first) {
      if (std::optional<TowedPart> towed = splitAt(survey, front, places, first)) return towed;
    }
  }
  return {};
}

}  // namespace grouser
