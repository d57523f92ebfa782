#include "simcore/roads/path.h"

namespace grouser {
namespace {

double levelDistance(const Vec3& a, const Vec3& b) { return glm::length(flat(b - a)); }

/// A cubic that leaves `a` along `out` and reaches `b` along `in`. Its handles are those of a circular arc.
void appendCurve(std::vector<Vec3>& points, const Vec3& a, const Vec3& out, const Vec3& b, const Vec3& in) {
  const double chord = levelDistance(a, b);
  const double halfTurn = std::acos(std::clamp(glm::dot(out, in), -1.0, 1.0)) / 2;
  const double handle = chord * 2 / (3 * (1 + std::cos(halfTurn)));
  const Vec3 rise = upward * (b.y - a.y) / 3.0;
  const Vec3 nearA = a + out * handle + rise;
  const Vec3 nearB = b - in * handle - rise;
  const int steps = static_cast<int>(std::clamp(std::ceil(chord * (1 + halfTurn)), 1.0, 2000.0));
  for (int i = 0; i <= steps; ++i) {
    const double t = static_cast<double>(i) / steps;
    const double u = 1 - t;
    points.push_back(u * u * u * a + 3 * u * u * t * nearA + 3 * u * t * t * nearB + t * t * t * b);
  }
}

}  // namespace

Path::Path(const std::vector<Vec3>& points) {
  for (const Vec3& point : points) {
    const double step = points_.empty() ? 0 : levelDistance(points_.back(), point);
    if (!points_.empty() && step < 1e-3) continue;
    distances_.push_back(length() + step);
    points_.push_back(point);
  }
}

Path Path::through(const std::vector<Vec3>& waypoints, bool curved, bool closed) {
  std::vector<Vec3> knots = Path(waypoints).points_;
  closed = closed && knots.size() > 2;
  if (closed && levelDistance(knots.front(), knots.back()) < 0.5) knots.pop_back();
  const int count = static_cast<int>(knots.size());
  if (count < 2) return {};
  const auto chord = [&](int i) { return flat(knots[(i + 1) % count] - knots[(i + count) % count]); };
  // It leans to the longer chord, so that a long straight stays nearly straight up to a tight corner.
  const auto tangent = [&](int i) {
    if (!closed && (i == 0 || i == count - 1)) return glm::normalize(chord(i == 0 ? 0 : i - 1));
    const Vec3 before = chord(i - 1);
    const Vec3 after = chord(i);
    return unitOr(before * glm::length(before) + after * glm::length(after), leftOf(glm::normalize(after)));
  };
  std::vector<Vec3> points;
  for (int i = 0; i < (closed ? count : count - 1); ++i) {
    const int next = (i + 1) % count;
    const Vec3 straight = glm::normalize(chord(i));
    appendCurve(points, knots[i], curved ? tangent(i) : straight, knots[next], curved ? tangent(next) : straight);
  }
  return Path(points);
}

Path Path::joining(const Path& from, const Path& to) {
  if (from.empty() || to.empty() || levelDistance(from.points_.back(), to.points_.front()) < 0.5) return {};
  std::vector<Vec3> points;
  appendCurve(points, from.points_.back(), from.directionAt(from.length()), to.points_.front(), to.directionAt(0));
  return Path(points);
}

std::size_t Path::pieceAt(double distance) const {
  return std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance) - distances_.begin() - 1;
}

Vec3 Path::at(double distance) const {
  const std::size_t i = pieceAt(distance);
  return glm::mix(points_[i], points_[i + 1], (distance - distances_[i]) / (distances_[i + 1] - distances_[i]));
}

Vec3 Path::directionAt(double distance) const {
  const std::size_t i = pieceAt(distance);
  return glm::normalize(flat(points_[i + 1] - points_[i]));
}

double Path::nearest(const Vec3& point, double from, double to) const {
  double best = infinity;
  double result = 0;
  for (std::size_t i = pieceAt(from), last = pieceAt(to); i <= last; ++i) {
    const double t = nearestFraction(flat(points_[i]), flat(points_[i + 1]), flat(point));
    const Vec3 offset = flat(glm::mix(points_[i], points_[i + 1], t) - point);
    if (glm::dot(offset, offset) >= best) continue;
    best = glm::dot(offset, offset);
    result = t >= 1 ? distances_[i + 1] : glm::mix(distances_[i], distances_[i + 1], t);
  }
  return result;
}

Path Path::beside(double offset) const {
  std::vector<Vec3> moved = points_;
  for (std::size_t i = 0; i < moved.size() && !empty(); ++i) {
    const Vec3 along = flat(points_[std::min(i + 1, moved.size() - 1)] - points_[i == 0 ? 0 : i - 1]);
    moved[i] += leftOf(unitOr(along, forward)) * offset;
  }
  return Path(moved);
}

}  // namespace grouser
