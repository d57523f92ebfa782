#include "simcore/sim/controllers/traffic/turning_limit.h"

#include <cmath>

namespace grouser {
namespace {

constexpr double widestCorner = 5 * pi / 6;

}  // namespace

/// The pivot trails the guide point along a tractrix. While the guide point turns by θ on a radius R, the angle β
/// between the body and the path grows by dβ/dθ = 1 − (R/D) sin β, where D is the distance between the two. Full lock
/// allows tan β = D / `pivotRadius`. A corner ends before β has settled, and so can be tighter than a circle.
TurningLimit::TurningLimit(double pivotRadius, double guideAhead)
    : circle(std::hypot(pivotRadius, guideAhead)), corner(circle) {
  constexpr int steps = 24;
  if (guideAhead < 0.2 * pivotRadius || pivotRadius <= 0) return;
  Vec2 range(0, circle);
  for (int i = 0; i < 10; ++i) {
    const double radius = (range.x + range.y) / 2;
    double angle = 0;
    for (int k = 0; k < steps; ++k)
      angle += std::max(1 - radius / guideAhead * std::sin(angle), 0.0) * widestCorner / steps;
    range[angle <= std::atan2(guideAhead, pivotRadius)] = radius;
  }
  corner = range.y;
}

double TurningLimit::radiusFor(const Lane& lane) const {
  const std::vector<Vec3>& points = lane.path.points();
  if (!lane.isConnector() || points.size() < 2) return circle;
  const double turn =
      wrapAngle(headingOf(points.back() - points[points.size() - 2]) - headingOf(points[1] - points[0]));
  // A long connector may go right round, as one does at a dead end.
  return std::abs(turn) <= widestCorner && lane.path.length() < 2.5 * glm::distance(points.front(), points.back())
             ? corner
             : circle;
}

}  // namespace grouser
