#include "simcore/level/landscape/waters.h"

#include "simcore/level/geometry/outline.h"
#include "simcore/level/roads/curves.h"

namespace grouser {

std::vector<Vec3> curveThrough(const std::vector<Vec3>& points, bool closed) {
  constexpr double stride = 3, mostPieces = 16;
  const auto count = std::ssize(points);
  if (count < 3) return points;
  const auto at = [&](std::ptrdiff_t i) {
    return points[closed ? (i + count) % count : std::clamp<std::ptrdiff_t>(i, 0, count - 1)];
  };
  std::vector<Vec3> curve;
  for (std::ptrdiff_t i = 0; i < count - !closed; ++i) {
    // A cubic Bezier curve. Its handles are a third of its own chord, so that a short span beside a long one makes no
    // loop.
    const Vec3 from = at(i), to = at(i + 1);
    const double chord = levelDistance(from, to), pieces = std::clamp(std::ceil(chord / stride), 1.0, mostPieces);
    const Vec3 out = from + unitOr(flat(to - at(i - 1)), Vec3(0)) * (chord / 3);
    const Vec3 in = to - unitOr(flat(at(i + 2) - from), Vec3(0)) * (chord / 3);
    for (int k = 0; k < pieces; ++k) {
      const double t = k / pieces, s = 1 - t;
      curve.push_back(flat(from * (s * s * s) + out * (3 * s * s * t) + in * (3 * s * t * t) + to * (t * t * t)) +
                      upward * glm::mix(from.y, to.y, t));
    }
  }
  if (!closed) curve.push_back(points.back());
  return curve;
}

WaterBody::WaterBody(double level, Colour colour)
    : colour_(colour), bounds_{{-1e9, level, -1e9}, {1e9, level, 1e9}}, isSea_(true) {}

WaterBody::WaterBody(const Transform& world, const WaterSettings& settings) {
  const bool isLake = settings.kind == WaterKind::Lake;
  std::vector<Vec3> points = settings.points;
  for (Vec3& point : points)
    point =
        glm::clamp(isLake ? flat(world.apply(flat(point))) + upward * world.position.y : world.apply(point), -1e7, 1e7);
  colour_ = settings.colour;
  if (isLake && points.size() > 2) {
    outline_ = settings.curved ? curveThrough(points, true) : points;
    bounds_ = boundsOf(outline_);
  } else if (!isLake) {
    course_ = Path(settings.curved ? curveThrough(points, false) : points);
    halfWidth_ = settings.width / 2;
    current_ = settings.current;
    if (course_.empty()) return;
    bounds_ = boundsOf(course_.points());
    bounds_ = {bounds_.low - flat(Vec3(halfWidth_)), bounds_.high + flat(Vec3(halfWidth_))};
  }
}

std::optional<WaterSurface> WaterBody::surfaceAt(const Vec3& point) const {
  if (bounds_.empty() || flat(glm::clamp(point, bounds_.low, bounds_.high)) != flat(point)) return {};
  if (course_.empty())
    return isSea_ || isInsideRing(outline_, point) ? std::optional(WaterSurface{bounds_.high.y}) : std::nullopt;
  const double along = course_.nearest(point);
  if (levelDistance(course_.at(along), point) > halfWidth_) return {};
  return WaterSurface{course_.at(along).y, course_.directionAt(along) * current_};
}

double WaterBody::distanceWithin(const Vec3& point) const {
  if (isSea_) return infinity;
  if (!course_.empty()) return halfWidth_ - levelDistance(course_.at(course_.nearest(point)), point);
  double least = infinity;
  for (std::size_t i = 0, before = outline_.size() - 1; i < outline_.size(); before = i++) {
    const Vec3 a = flat(outline_[before]), b = flat(outline_[i]);
    least = std::min(least, levelDistance(glm::mix(a, b, nearestFraction(a, b, flat(point))), point));
  }
  return isInsideRing(outline_, point) ? least : -least;
}

std::optional<WaterBody> waterOf(const Level& level, Id id) {
  const SeaSettings& sea = level.settings().sea;
  if (id == settingsId && sea.level) return WaterBody(*sea.level, sea.colour);
  const Entity* entity = level.entity(id);
  if (!entity || !entity->get<WaterSettings>()) return {};
  WaterBody body(level.world(id), *entity->get<WaterSettings>());
  return body.bounds().empty() ? std::nullopt : std::optional(std::move(body));
}

void Waters::note(Id id) {
  std::optional<WaterBody> body = waterOf(level_, id);
  const bool hadWater = bodies_.erase(id) > 0;
  if (body) highest_ = std::max(highest_, bodies_.emplace(id, std::move(*body)).first->second.bounds().high.y);
  if (!hadWater) return;
  highest_ = -infinity;
  for (const auto& [key, held] : bodies_) highest_ = std::max(highest_, held.bounds().high.y);
}

std::optional<WaterSurface> Waters::at(const Vec3& point) const {
  // What is this far under the bed is in a tunnel. Off the terrain there is no bed.
  constexpr double thinnestCover = 2;
  const Terrain& terrain = *level_.terrain();
  const double bed = terrain.groundAt(point).y;
  if (point.y < bed - thinnestCover && terrain.covers(point)) return {};
  std::optional<WaterSurface> top;
  for (const auto& [id, body] : bodies_) {
    const std::optional<WaterSurface> surface = bed < body.bounds().high.y ? body.surfaceAt(point) : std::nullopt;
    if (surface && surface->height > bed && (!top || surface->height > top->height)) top = surface;
  }
  return top;
}

}  // namespace grouser
