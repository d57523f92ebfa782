#include "importers/rigging/depth_map.h"

#include <algorithm>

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
    for (const Vec3& point : island.points) points.push_back(view * point);
    for (const Corners& corners : island.triangles) fill(points[corners[0]], points[corners[1]], points[corners[2]]);
  }
}

void DepthMap::mark(const glm::ivec2& at, double depth) {
  Vec2& range = depths_[at.y * size_.x + at.x];
  range = {std::min(range.x, depth), std::max(range.y, depth)};
}

/// The edges are drawn too, so that a triangle which is seen edge on, or is smaller than a cell, is not lost.
void DepthMap::fill(const Vec3& a, const Vec3& b, const Vec3& c) {
  for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) {
    const int steps = static_cast<int>(glm::distance(Vec2(from), Vec2(to)) / cell_) + 1;
    for (int step = 0; step < steps; ++step) {
      const Vec3 point = glm::mix(from, to, static_cast<double>(step) / steps);
      mark(cellOf(point), point.z);
    }
  }
  const double area = glm::cross(b - a, c - a).z;
  if (std::abs(area) < cell_ * cell_) return;
  const glm::ivec2 low = cellOf(glm::min(a, glm::min(b, c)));
  const glm::ivec2 high = cellOf(glm::max(a, glm::max(b, c)));
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const Vec3 offset = Vec3(placeOf(x, y), 0) - a;
      const double u = glm::cross(offset, c - a).z / area;
      const double v = glm::cross(b - a, offset).z / area;
      if (u >= 0 && v >= 0 && u + v <= 1) mark({x, y}, a.z + u * (b.z - a.z) + v * (c.z - a.z));
    }
  }
}

double percentile(std::vector<double> values, double share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace grouser
