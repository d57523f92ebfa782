#include "simcore/level/roads/curves.h"

namespace grouser {
namespace {

int stepsFor(double length) { return static_cast<int>(std::clamp(std::ceil(length), 1.0, 20000.0)); }

}  // namespace

void appendCurve(std::vector<Vec3>& points, const DirectedPoint& from, const DirectedPoint& to) {
  const double chord = levelDistance(from.point, to.point);
  const double halfTurn = std::abs(turnBetween(from.direction, to.direction)) / 2;
  const double handle = chord * 2 / (3 * (1 + std::cos(halfTurn)));
  const Vec3 rise = upward * (to.point.y - from.point.y) / 3.0;
  const Vec3 nearFrom = from.point + from.direction * handle + rise;
  const Vec3 nearTo = to.point - to.direction * handle - rise;
  const int steps = stepsFor(chord * (1 + halfTurn / 2));
  for (int i = 0; i <= steps; ++i) {
    const double t = static_cast<double>(i) / steps;
    const double u = 1 - t;
    points.push_back(u * u * u * from.point + 3 * u * u * t * nearFrom + 3 * u * t * t * nearTo + t * t * t * to.point);
  }
}

void appendLine(std::vector<Vec3>& points, const Vec3& from, const Vec3& to) {
  const int steps = stepsFor(levelDistance(from, to));
  for (int i = 0; i <= steps; ++i) points.push_back(glm::mix(from, to, static_cast<double>(i) / steps));
}

namespace {

void appendCorner(std::vector<Vec3>& points, const DirectedPoint& from, const DirectedPoint& to, double lead,
                  double leastTurn) {
  const double turn = turnBetween(from.direction, to.direction);
  if (std::abs(turn) < leastTurn || std::abs(turn) > glm::radians(160.0)) return appendCurve(points, from, to);
  // How far each end is from where the two lines cross.
  const Vec3 chord = to.point - from.point;
  const double before = -glm::dot(chord, leftOf(to.direction)) / std::sin(turn);
  const double after = glm::dot(chord, leftOf(from.direction)) / std::sin(turn);
  if (std::min(before, after) < 1) return appendCurve(points, from, to);
  constexpr double roomyRadius = 6.5;
  const double most = std::min(before, after);
  const double tangent = std::max(most - lead, std::min(most, roomyRadius * std::tan(std::abs(turn) / 2)));
  const Vec3 rise = upward * chord.y / (before + after);
  const Vec3 start = from.point + (from.direction + rise) * (before - tangent);
  const Vec3 end = to.point - (to.direction + rise) * (after - tangent);
  appendLine(points, from.point, start);
  appendCurve(points, {start, from.direction}, {end, to.direction});
  appendLine(points, end, to.point);
}

}  // namespace

void appendTurn(std::vector<Vec3>& points, const DirectedPoint& from, const DirectedPoint& to, double lead) {
  appendCorner(points, from, to, lead, glm::radians(20.0));
}

void appendShallowTurn(std::vector<Vec3>& points, const DirectedPoint& from, const DirectedPoint& to) {
  appendCorner(points, from, to, 0, glm::radians(1.0));
}

void appendRingRoute(std::vector<Vec3>& points, const Ring& ring, const DirectedPoint& from, const Vec3& fromArm,
                     const DirectedPoint& to, const Vec3& toArm) {
  // Angles count in the ring's own sense. An approach curve touches the ring this far round from its road.
  const auto angleOf = [&](const Vec3& point) { return ring.sense * headingOf(point - ring.centre); };
  const auto approach = [&](const DirectedPoint& lane, const Vec3& arm) {
    return std::asin(
        std::min(0.9, (levelDistance(lane.point, arm) + Ring::approachRadius) / (ring.radius + Ring::approachRadius)));
  };
  const auto at = [&](double angle) {
    const Vec3 out = headingRotation(ring.sense * angle) * forward;
    return DirectedPoint{ring.centre + out * ring.radius, leftOf(out) * ring.sense};
  };
  double between = std::fmod(angleOf(toArm) - angleOf(fromArm) + 4 * pi, 2 * pi);
  if (between < 1e-6) between = 2 * pi;
  const double sweep = between - approach(from, fromArm) - approach(to, toArm);
  if (sweep <= 0) return appendTurn(points, from, to, 0);
  const double first = angleOf(fromArm) + approach(from, fromArm);
  appendTurn(points, from, at(first), 0);
  const int steps = stepsFor(sweep * ring.radius);
  for (int i = 1; i < steps; ++i) points.push_back(at(first + sweep * i / steps).point);
  appendTurn(points, at(first + sweep), to, 0);
}

}  // namespace grouser
