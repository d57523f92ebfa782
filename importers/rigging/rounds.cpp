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
/// A hexagon whose corners were snapped to a grid fills 0.73 of its circle, and a square 0.64. An outline of more
/// points than `fewPoints` must be rounder.
constexpr double leastRoundnessOfFew = 0.7;
constexpr double leastRoundness = 0.8;
constexpr std::size_t fewPoints = 16;
/// In radii. A wider disc is a whole axle.
constexpr double widestWheel = 2.5;

/// Adds the two wheels of a part that spans a whole axle. Without a gap between their rims it is one roller, and its
/// ends stand for the wheels.
void addEnds(std::vector<WheelStation>& rounds, const WheelStation& whole, const std::vector<Vec3>& points,
             bool fused) {
  const Disc& axle = whole.disc;
  std::array<Box, 2> rims;
  for (const Vec3& point : points) {
    if (whole.reach(point) > 0.7 * axle.radius) rims[point.x > axle.hub.x].add(point);
  }
  const bool isRoller = std::min(rims[0].size().x, rims[1].size().x) < 0.05 * axle.radius ||
                        rims[1].low.x - rims[0].high.x < 0.3 * axle.width;
  for (const int side : {0, 1}) {
    WheelStation& end = rounds.emplace_back(whole);
    end.disc.width = isRoller ? 0.6 * axle.radius : rims[side].size().x;
    end.disc.hub.x = isRoller ? axle.hub.x + (side - 0.5) * (axle.width - end.disc.width) : rims[side].centre().x;
    end.fused = fused && !isRoller;
    if (!end.fused) end.islands.clear();
  }
}

void addRound(std::vector<WheelStation>& rounds, const Survey& survey, const std::vector<int>& group) {
  // A wheel that is steered or leans looks oval, until it is straightened.
  constexpr double mostOval = 0.35;
  const Vec3 size = survey.boundsOf(group).size();
  if (size.y <= 0 || !isNear(size.y, size.z, mostOval)) return;
  std::vector<Vec3> points = survey.pointsOf(group);
  WheelStation whole{fitDisc(points), false, false, group};
  if (size.x < size.y && straightenDisc(points) != Quat(1, 0, 0, 0)) {
    if (const Disc straight = fitDisc(points); straight.roundness > 0.97 * whole.disc.roundness) whole.disc = straight;
  }
  if (whole.disc.roundness < (points.size() <= fewPoints ? leastRoundnessOfFew : leastRoundness)) return;
  if (whole.disc.width > widestWheel * whole.disc.radius) addEnds(rounds, whole, points, group.size() == 1);
  // A kart's tyre is as wide as a small axle, and is told from one by its mirror image.
  if (whole.disc.width < 2 * widestWheel * whole.disc.radius)
    rounds.insert(rounds.end() - (whole.disc.width > widestWheel * whole.disc.radius ? 2 : 0), whole);
}

/// Finds wheels that are fused to the hull's mesh by their rims: connected edges in one plane that form a circle.
void addRings(std::vector<WheelStation>& rounds, const MeshIsland& island, int index) {
  const std::vector<Vec3>& points = island.points;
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
    const double middle = island.box.centre().x;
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

std::vector<WheelStation> findWheelCandidates(const Survey& survey, bool rings) {
  std::vector<WheelStation> rounds;
  const std::vector<int> free = survey.withRole(Role::Hull);
  const double size = glm::length(survey.boundsOf(free).size());
  for (const int island : free) {
    const double own = glm::length(survey.islands[island].box.size());
    const std::size_t before = rounds.size();
    if (survey.islands[island].points.size() >= 6 && own > 0.002 * size) addRound(rounds, survey, {island});
    if (rings && rounds.size() == before && own > 0.15 * size) addRings(rounds, survey.islands[island], island);
  }
  for (const std::vector<int>& group : survey.ofNode) {
    if (group.size() > 1 && survey.isFree(group[0])) addRound(rounds, survey, group);
  }
  std::ranges::stable_sort(rounds, std::greater(), [](const WheelStation& round) { return round.disc.radius; });
  rounds.resize(std::min(rounds.size(), mostRounds));
  return rounds;
}

std::vector<WheelStation> partsLike(const Survey& survey, int wheel) {
  constexpr double tolerance = 0.35;  // A car's rear wheels may be this much larger.
  const Vec3 size = survey.islands[wheel].box.size();
  std::vector<WheelStation> found;
  for (const int island : survey.withRole(Role::Hull)) {
    const Box& box = survey.islands[island].box;
    const Vec3 own = box.size();
    if (isNear(own.x, size.x, tolerance) && isNear(own.y, size.y, tolerance) && isNear(own.z, size.z, tolerance) &&
        isNear(own.y, own.z, tolerance))
      found.push_back({{box.centre(), std::min(own.y, own.z) / 2, own.x, 1}, false, false, {island}});
  }
  std::ranges::stable_sort(found, std::greater(), [](const WheelStation& round) { return round.disc.radius; });
  found.resize(std::min(found.size(), mostRounds));
  return found;
}

}  // namespace grouser
