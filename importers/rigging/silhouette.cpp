#include "importers/rigging/silhouette.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace grouser {

namespace {

/// The bounds of the patches where one side touches the ground, in order of increasing Z.
std::vector<Box> footprints(const Survey& survey, const Mat3& turn, const Box& all, Side side) {
  std::vector<Box> edges;
  for (const int index : survey.withRole(Role::Hull)) {
    const MeshIsland& island = survey.islands[index];
    for (const Corners& corners : island.triangles) {
      Box low;
      for (const std::uint32_t corner : corners) {
        const Vec3 point = turn * island.points[corner];
        if (point.y < all.low.y + 0.002 * all.size().z) low.add(point);
      }
      if (!low.empty() && (low.centre().x - all.centre().x) * signOf(side) >= 0) edges.push_back(low);
    }
  }
  std::ranges::sort(edges, {}, [](const Box& edge) { return edge.low.z; });
  std::vector<Box> prints;
  for (const Box& edge : edges) {
    if (prints.empty() || edge.low.z > prints.back().high.z + 0.04 * all.size().z) prints.emplace_back();
    prints.back().add(edge);
  }
  return prints;
}

/// Fits a wheel's circle to a ground patch by consensus: each point above the patch proposes a circle, and the one that
/// passes through the most points wins. The radius is zero if none fits.
Disc arcOn(const Box& print, const std::vector<Vec3>& points, double length) {
  std::vector<Vec2> above;
  for (const Vec3& point : points) {
    const Vec2 offset(point.z - print.centre().z, point.y - print.low.y);
    const bool inLine = point.x > print.low.x - 1e-3 * length && point.x < print.high.x + 1e-3 * length;
    const auto same = [&](const Vec2& other) { return glm::distance(offset, other) < 1e-3 * length; };
    if (inLine && offset.y > 0.002 * length && glm::length(offset) < 0.3 * length && above.size() < 300 &&
        std::ranges::none_of(above, same))
      above.push_back(offset);
  }
  Disc best{print.centre(), 0, print.size().x, 1};
  std::ptrdiff_t most = 3;
  const double half = print.size().z / 2;
  for (const Vec2& seed : above) {
    const double height = (glm::dot(seed, seed) - half * half) / (2 * seed.y);
    const double radius = std::hypot(height, half);
    const auto count = std::ranges::count_if(above, [&](const Vec2& point) {
      const auto mirrors = [&](const Vec2& other) { return glm::distance(other, {-point.x, point.y}) < 0.03 * radius; };
      return isNear(glm::distance(point, {0, height}), radius, 0.015) && std::abs(point.x) > 0.1 * radius &&
             std::ranges::any_of(above, mirrors);
    });
    if (count <= most || height < std::max(half, 0.03 * length) || radius > 0.2 * length) continue;
    most = count;
    best.radius = radius;
    best.hub.y = print.low.y + height;
  }
  return best;
}

void addRail(std::vector<WheelStation>& stations, const Box& print, const std::vector<Vec3>& points) {
  Box rail;
  for (const Vec3& point : points) {
    if (point.x > print.low.x - 0.1 * print.size().x && point.x < print.high.x + 0.1 * print.size().x &&
        point.y < print.low.y + 0.2 * print.size().z)
      rail.add(point);
  }
  if (rail.high.z < print.high.z + 0.02 * print.size().z || rail.low.z > print.low.z - 0.02 * print.size().z) return;
  constexpr int count = 5;
  const double radius = std::min(print.size().z / (2 * count), 0.4 * rail.size().y);
  for (int i = 0; i < count; ++i) {
    const Vec3 hub(print.centre().x, print.low.y + 1.1 * radius,
                   glm::mix(print.low.z, print.high.z, i / (count - 1.0)));
    stations.push_back({{hub, radius, print.size().x, 0}, true});
  }
}

}  // namespace

std::vector<WheelStation> stationsFromSilhouette(const Survey& survey, const Mat3& turn, double& middle) {
  std::vector<Vec3> points = survey.pointsOf(survey.withRole(Role::Hull));
  for (Vec3& point : points) point = turn * point;
  const Box all = boundsOf(points);
  const Vec3 size = all.size();
  if (size.z < size.x || size.z < size.y) return {};
  middle = all.centre().x;
  std::vector<WheelStation> stations;
  for (const Side side : bothSides) {
    const std::vector<Box> prints = footprints(survey, turn, all, side);
    const std::size_t before = stations.size();
    for (const Box& print : prints) {
      if (std::abs(print.centre().x - middle) < std::max(0.2 * size.x, 0.7 * print.size().x) ||
          print.size().x < 0.03 * size.x)
        return {};
      if (prints.size() == 1 && print.size().z > 0.3 * size.z) {
        addRail(stations, print, points);
      } else if (const Disc arc = arcOn(print, points, size.z); arc.radius > 0) {
        stations.push_back({arc, true});
      }
    }
    if (stations.size() < before + 2) return {};
  }
  for (WheelStation& station : stations) station.disc.hub.x -= middle;
  return stations;
}

}  // namespace grouser
