#include "simcore/geometry/outline.h"

#include <set>
#include <tuple>

namespace grouser {
namespace {

double turnBetween(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

}  // namespace

Box boundsOf(std::span<const Vec3> points) {
  Box box;
  for (const Vec3& point : points) box.add(point);
  return box;
}

// Andrew's monotone chain.
std::vector<Vec2> convexOutline(std::vector<Vec2> points) {
  if (points.size() < 3) return points;
  std::sort(points.begin(), points.end(),
            [](const Vec2& a, const Vec2& b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  std::vector<Vec2> outline;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = outline.size();
    for (const Vec2& point : points) {
      while (outline.size() >= start + 2 &&
             turnBetween(outline.back() - outline[outline.size() - 2], point - outline.back()) <= 0) {
        outline.pop_back();
      }
      outline.push_back(point);
    }
    outline.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return outline;
}

// The hub is the outline's centroid. The middle of the bounds would wobble on a wheel with an odd number of sides.
Disc fitDisc(std::span<const Vec3> points) {
  const Box box = boundsOf(points);
  Disc disc{box.centre(), 0, box.size().x, 0};
  std::vector<Vec2> sideView;
  sideView.reserve(points.size());
  for (const Vec3& point : points) sideView.emplace_back(point.z - disc.hub.z, point.y - disc.hub.y);
  const std::vector<Vec2> outline = convexOutline(std::move(sideView));

  double area = 0;
  Vec2 moment(0);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Vec2& next = outline[(i + 1) % outline.size()];
    const double slice = turnBetween(outline[i], next) / 2;
    area += slice;
    moment += (outline[i] + next) * (slice / 3);
  }
  if (area <= 0) return disc;
  const Vec2 centroid = moment / area;
  for (const Vec2& corner : outline) disc.radius = std::max(disc.radius, glm::distance(corner, centroid));
  disc.hub += Vec3(0, centroid.y, centroid.x);
  disc.roundness = area / (pi * disc.radius * disc.radius);
  return disc;
}

// The directions are a lattice, so that a symmetric shape stays symmetric, stretched to the shape's proportions.
std::vector<Vec3> extremePoints(std::span<const Vec3> points) {
  if (points.empty()) return {};
  const Vec3 size = glm::max(boundsOf(points).size(), Vec3(1e-9));
  std::set<const Vec3*> chosen;
  for (int i = 0; i < 125; ++i) {
    const glm::ivec3 lattice(i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2);
    if (std::max({std::abs(lattice.x), std::abs(lattice.y), std::abs(lattice.z)}) < 2) continue;
    const Vec3 direction = Vec3(lattice) / size;
    chosen.insert(&*std::max_element(points.begin(), points.end(), [&](const Vec3& a, const Vec3& b) {
      return glm::dot(a, direction) < glm::dot(b, direction);
    }));
  }
  std::vector<Vec3> result;
  result.reserve(chosen.size());
  for (const Vec3* point : chosen) result.push_back(*point);
  return result;
}

Span spanUnder(const Circle& front, const Circle& rear) {
  const float length = std::max(glm::distance(front.centre, rear.centre), 1e-6F);
  const Vec2f along = (front.centre - rear.centre) / length;
  const float lean = std::clamp((rear.radius - front.radius) / length, -1.F, 1.F);
  const Vec2f outward = along * lean + Vec2f(along.y, -along.x) * std::sqrt(1 - lean * lean);
  return {front.centre + outward * front.radius, rear.centre + outward * rear.radius, outward};
}

}  // namespace grouser
