#include "importers/rigging/rounds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace grouser {

namespace {

constexpr std::size_t mostRounds = 700;

std::vector<Vec3> turned(std::vector<Vec3> points, const Mat3& turn) {
  for (Vec3& point : points) point = turn * point;
  return points;
}

bool mayBeRound(const Box& box, const Mat3& turn) {
  const Vec3 size = glm::abs(turn * box.size());
  return size.y > 0 && isNear(size.y, size.z, 0.2);
}

/// Adds the two wheels of a part that spans a whole axle, if there is a gap between their rims.
void addEnds(std::vector<WheelStation>& rounds, const WheelStation& whole, const std::vector<Vec3>& points,
             bool fused) {
  std::array<Box, 2> rims;
  for (const Vec3& point : points) {
    if (whole.reach(point) > 0.7 * whole.disc.radius) rims[point.x > whole.disc.hub.x].add(point);
  }
  const double thinnest = std::min(rims[0].size().x, rims[1].size().x);
  if (thinnest < 0.05 * whole.disc.radius || rims[1].low.x - rims[0].high.x < 0.3 * whole.disc.width) return;
  for (const Box& rim : rims) {
    WheelStation& end = rounds.emplace_back(whole);
    end.disc.hub.x = rim.centre().x;
    end.disc.width = rim.size().x;
    end.fused = fused;
    if (!fused) end.islands.clear();
  }
}

void addRound(std::vector<WheelStation>& rounds, const Survey& survey, const std::vector<int>& group,
              const Mat3& turn) {
  if (!mayBeRound(survey.boundsOf(group), turn)) return;
  const std::vector<Vec3> points = turned(survey.pointsOf(group), turn);
  const WheelStation whole{fitDisc(points), false, false, group};
  // A hexagon whose corners were snapped to a grid fills 0.73 of its circle, and a square 0.64.
  if (whole.disc.roundness < (points.size() <= 16 ? 0.7 : 0.8)) return;
  const std::size_t before = rounds.size();
  if (whole.disc.width > 2.5 * whole.disc.radius) addEnds(rounds, whole, points, group.size() == 1);
  if (rounds.size() == before && whole.disc.width < 5 * whole.disc.radius) rounds.push_back(whole);
}

/// Finds wheels that are fused to the hull's mesh by their rims: connected edges in one plane that form a circle.
void addRings(std::vector<WheelStation>& rounds, const MeshIsland& island, int index, const Mat3& turn) {
  const std::vector<Vec3> points = turned(island.points, turn);
  const double size = glm::length(island.box.size());
  DisjointSets sets(points.size());
  for (const Corners& corners : island.triangles) {
    for (std::size_t k = 0; k < 3; ++k) {
      const std::uint32_t next = corners[(k + 1) % 3];
      if (std::abs(points[corners[k]].x - points[next].x) < 2e-4 * size) sets.join(corners[k], next);
    }
  }
  std::map<std::uint32_t, std::vector<Vec3>> loops;
  for (std::uint32_t i = 0; i < points.size(); ++i) loops[sets.find(i)].push_back(points[i]);
  for (const auto& [root, loop] : loops) {
    if (loop.size() < 6) continue;
    WheelStation ring{fitDisc(loop), false, true, {index}};
    if (ring.disc.roundness < 0.82 || ring.disc.radius < 0.008 * size || ring.disc.radius > 0.25 * size) continue;
    Box tread;
    const double middle = (turn * island.box.centre()).x;
    for (const Vec3& point : points) {
      const bool onRim =
          isNear(ring.reach(point), ring.disc.radius, 0.02) && point.y < ring.disc.hub.y + 0.1 * ring.disc.radius;
      const bool beside = std::abs(point.x - ring.disc.hub.x) <
                          std::min(2.5 * ring.disc.radius, 0.9 * std::abs(ring.disc.hub.x - middle) + 1e-3 * size);
      if (onRim && beside) tread.add(point);
    }
    tread.add(ring.disc.hub);
    ring.disc.hub.x = tread.centre().x;
    ring.disc.width = tread.size().x;
    rounds.push_back(ring);
  }
}

}  // namespace

std::vector<WheelStation> findWheelCandidates(const Survey& survey, const Mat3& turn, bool rings) {
  std::vector<WheelStation> rounds;
  const std::vector<int> free = survey.withRole(Role::Hull);
  const double size = glm::length(survey.boundsOf(free).size());
  for (const int island : free) {
    const double own = glm::length(survey.islands[island].box.size());
    const std::size_t before = rounds.size();
    if (survey.islands[island].points.size() >= 6 && own > 0.002 * size) addRound(rounds, survey, {island}, turn);
    if (rings && rounds.size() == before && own > 0.15 * size) addRings(rounds, survey.islands[island], island, turn);
  }
  for (const std::vector<int>& group : survey.ofNode) {
    if (group.size() > 1 && survey.isFree(group[0])) addRound(rounds, survey, group, turn);
  }
  std::ranges::stable_sort(rounds, std::greater(), [](const WheelStation& round) { return round.disc.radius; });
  rounds.resize(std::min(rounds.size(), mostRounds));
  return rounds;
}

}  // namespace grouser
