#include "simcore/level/geometry/outline.h"

#include <set>
#include <tuple>

namespace grouser {
namespace {

double turnBetween(const Vec2& a, const Vec2& b) { return a.x * b.y - a.y * b.x; }

/// The Akl-Toussaint heuristic: points inside the polygon of a few extreme points cannot be on the convex hull.
void dropInnerPoints(std::vector<Vec2>& points) {
  if (points.size() < 64) return;
  std::vector<Vec2> corners;
  for (const Vec2& way : {Vec2(1, 0), {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}})
    corners.push_back(*std::ranges::max_element(points, {}, [&](const Vec2& point) { return glm::dot(point, way); }));
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  std::erase_if(points, [&](const Vec2& point) {
    const auto isOutside = [&](const Vec2& a, const Vec2& b) { return turnBetween(b - a, point - a) <= 0; };
    return std::adjacent_find(corners.begin(), corners.end(), isOutside) == corners.end();
  });
}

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
  dropInnerPoints(sideView);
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
  // Measure the width beyond 0.6 of the radius only, which leaves out an axle or a hub cap.
  Box rim;
  for (const Vec3& point : points) {
    const Vec3 offset = point - disc.hub;
    if (offset.y * offset.y + offset.z * offset.z > 0.36 * disc.radius * disc.radius) rim.add(point);
  }
  if (rim.size().x > 0.1 * disc.radius) std::tie(disc.hub.x, disc.width) = std::pair(rim.centre().x, rim.size().x);
  disc.roundness = area / (pi * disc.radius * disc.radius);
  return disc;
}

// Principal component analysis: the axle is the direction of least variance, found by power iteration. On a lopsided
// wheel that direction is not the axle, so the rotation is kept only if it also makes the wheel narrower.
Quat straightenDisc(std::span<Vec3> points) {
  const Quat none(1, 0, 0, 0);
  const Box box = boundsOf(points);
  Vec3 mean(0);
  for (const Vec3& point : points) mean += point / static_cast<double>(points.size());
  Mat3 spread(0);
  for (const Vec3& point : points) spread += glm::outerProduct(point - mean, point - mean);
  const Mat3 narrowness = Mat3(1) - spread / std::max(spread[0][0] + spread[1][1] + spread[2][2], 1e-30);
  Vec3 axle = leftward;
  for (int i = 0; i < 200; ++i) axle = unitOr(narrowness * axle, axle);
  if (axle.x > std::cos(glm::radians(0.7)) || axle.x < std::cos(glm::radians(42.0))) return none;
  const Quat turn(axle, leftward);
  Box turned;
  for (const Vec3& point : points) turned.add(turn * point);
  if (turned.size().x > 0.98 * box.size().x) return none;
  for (Vec3& point : points) point = box.centre() + turn * (point - box.centre());
  return turn;
}

// The directions point at the surface of a 5 x 5 x 5 lattice, so that a symmetric shape stays symmetric, and are scaled
// to the shape's proportions.
std::vector<Vec3> extremePoints(std::span<const Vec3> points) {
  if (points.empty()) return {};
  // Consecutive points are usually close together, so a bounding box for each run of them lets most runs be skipped.
  constexpr std::size_t run = 48;
  std::vector<Box> boxes;
  Box all;
  for (std::size_t first = 0; first < points.size(); first += run)
    all.add(boxes.emplace_back(boundsOf(points.subspan(first, std::min(run, points.size() - first)))));
  const Vec3 size = glm::max(all.size(), Vec3(1e-9));
  std::set<const Vec3*> chosen;
  for (int i = 0; i < 125; ++i) {
    const glm::ivec3 lattice(i % 5 - 2, i / 5 % 5 - 2, i / 25 - 2);
    if (std::max({std::abs(lattice.x), std::abs(lattice.y), std::abs(lattice.z)}) < 2) continue;
    const Vec3 direction = Vec3(lattice) / size;
    const int corner = (lattice.x > 0 ? 1 : 0) + (lattice.y > 0 ? 2 : 0) + (lattice.z > 0 ? 4 : 0);
    const Vec3* best = points.data();
    double furthest = glm::dot(*best, direction);
    for (std::size_t b = 0; b < boxes.size(); ++b) {
      if (glm::dot(boxes[b].corner(corner), direction) <= furthest) continue;
      for (const Vec3& point : points.subspan(b * run, std::min(run, points.size() - b * run))) {
        if (glm::dot(point, direction) <= furthest) continue;
        furthest = glm::dot(point, direction);
        best = &point;
      }
    }
    chosen.insert(best);
  }
  std::vector<Vec3> result;
  result.reserve(chosen.size());
  for (const Vec3* point : chosen) result.push_back(*point);
  return result;
}

bool isInsideRing(const std::vector<Vec3>& ring, const Vec3& point) {
  // The even-odd rule: a ray from a point inside crosses the outline an odd number of times.
  bool inside = false;
  for (std::size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
    const Vec3 &a = ring[before], &b = ring[i];
    if ((a.z > point.z) != (b.z > point.z) && point.x < glm::mix(a.x, b.x, (point.z - a.z) / (b.z - a.z)))
      inside = !inside;
  }
  return inside;
}

}  // namespace grouser
