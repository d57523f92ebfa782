#include "importers/rigging/depth_map.h"

#include <algorithm>

#include "simcore/core/pack.h"

namespace grouser {

DepthMap::DepthMap(const Survey& survey, std::span<const int> islands, const Mat3& view, int cells) {
  for (const int island : islands) {
    for (const Vec3& point : survey.islands[island].points) bounds_.add(view * point);
  }
  if (bounds_.empty()) bounds_.add(Vec3(0));
  cell_ = std::max({bounds_.size().x, bounds_.size().y, 1e-12}) / cells;
  size_ = glm::clamp(glm::ivec2(glm::ceil(Vec2(bounds_.size()) / cell_ - 1e-6)), 1, cells);
  depths_.assign(static_cast<std::size_t>(size_.x) * size_.y, {infinity, -infinity});
  std::vector<Vec3> points;
  for (const int index : islands) {
    const MeshIsland& island = survey.islands[index];
    points.clear();
    for (const Vec3& point : island.points) {
      const Vec3 seen = view * point;
      points.emplace_back((Vec2(seen) - Vec2(bounds_.low)) / cell_, seen.z);
    }
    for (const Corners& corners : island.triangles) fill(points[corners[0]], points[corners[1]], points[corners[2]]);
  }
}

void DepthMap::mark(int x, int y, double depth) {
  Vec2& range = depths_[y * size_.x + x];
  range = glm::dvec2(min(range.x, depth), max(range.y, depth));
}

/// The corners' X and Y are in cells. The edges are drawn too, so that a triangle which is seen edge on, or is smaller
/// than a cell, is not lost.
GROUSER_FLATTEN void DepthMap::fill(const Vec3& a, const Vec3& b, const Vec3& c) {
  const glm::ivec2 last = size_ - 1;
  const auto drawEdge = [&](const Vec3& from, const Vec3& to) {
    const int steps = static_cast<int>(glm::distance(Vec2(from), Vec2(to))) + 1;
    const Vec3 stride = (to - from) / static_cast<double>(steps);
    for (int step = 0; step < steps; ++step) {
      const Vec3 point = from + stride * static_cast<double>(step);
      mark(min(static_cast<int>(point.x), last.x), min(static_cast<int>(point.y), last.y), point.z);
    }
  };
  drawEdge(a, b);
  drawEdge(b, c);
  drawEdge(c, a);
  const Vec3 normal = glm::cross(b - a, c - a);
  if (std::abs(normal.z) < 1) return;
  const Vec2 slope = -Vec2(normal) / normal.z;
  // Each row is filled between the two edges that cross the line through its cells' middles.
  const int top = min(static_cast<int>(std::max({a.y, b.y, c.y})), last.y);
  for (int y = static_cast<int>(min(a.y, b.y, c.y)); y <= top; ++y) {
    const double middle = y + 0.5;
    Vec2 span(size_.x, 0);
    const auto cross = [&](const Vec3& from, const Vec3& to) {
      if ((from.y > middle) == (to.y > middle)) return;
      const double x = from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y);
      span = {min(span.x, x), max(span.y, x)};
    };
    cross(a, b);
    cross(b, c);
    cross(c, a);
    const glm::ivec2 cells(span + 0.5);  // From the first whose middle is within the span, to the first beyond it.
    for (int x = cells.x; x < min(cells.y, size_.x); ++x)
      mark(x, y, a.z + glm::dot(slope, Vec2(x + 0.5, middle) - Vec2(a)));
  }
}

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace grouser
