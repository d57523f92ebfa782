#include "importers/rigging/axles.h"

#include <algorithm>
#include <map>

#include "importers/rigging/depth_map.h"

namespace grouser {
namespace {

/// Parts are extruded across a vehicle, so the commonest directions of its edges include that of its axles.
std::vector<Vec3> commonEdgeDirections(const Survey& survey) {
  constexpr std::size_t wanted = 3;
  constexpr std::size_t mostTriangles = 20'000;
  constexpr double binsInUnit = 1000;
  std::size_t triangles = 0;
  for (const MeshIsland& island : survey.islands) triangles += island.triangles.size();
  std::map<std::array<long, 3>, Vec3> sums;
  std::size_t seen = 0;
  for (const int index : survey.withRole(Role::Hull)) {
    const MeshIsland& island = survey.islands[index];
    for (const Corners& corners : island.triangles) {
      for (std::size_t k = 0, skips = seen++ % (1 + triangles / mostTriangles); k < 3 && skips == 0; ++k) {
        Vec3 edge = island.points[corners[k]] - island.points[corners[(k + 1) % 3]];
        // Of an edge's two directions, take the one on the side of a vector that no model is aligned with.
        if (glm::dot(edge, Vec3(0.61, 0.17, 0.77)) < 0) edge = -edge;
        const Vec3 bin = unitOr(edge, Vec3(0)) * binsInUnit;
        sums.try_emplace({std::lround(bin.x), std::lround(bin.y), std::lround(bin.z)}, 0).first->second += edge;
      }
    }
  }
  std::vector<Vec3> directions;
  directions.reserve(sums.size());
  for (const auto& [bin, sum] : sums) directions.push_back(sum);
  std::ranges::stable_sort(directions, std::greater(), [](const Vec3& sum) { return glm::length(sum); });
  directions.resize(std::min(directions.size(), wanted));
  for (Vec3& direction : directions) direction = unitOr(direction, leftward);
  // In a long, narrow model the edges across it may be too short to rank, but they are square to the other two.
  if (directions.size() == wanted && std::abs(glm::dot(directions[0], directions[1])) < 1e-3)
    directions.insert(directions.begin() + 2, glm::cross(directions[0], directions[1]));
  return directions;
}

/// A scan has no parallel edges. But the normal of a plane of symmetry is a principal axis, and is not the longest.
std::vector<Vec3> shorterPrincipalAxes(const Survey& survey) {
  std::vector<Vec3> points = survey.sampleSurface(survey.withRole(Role::Hull));
  const Vec3 longest = longAxisOf(points);
  for (Vec3& point : points) point -= longest * glm::dot(point, longest);
  const Vec3 middle = longAxisOf(points);
  return {middle, unitOr(glm::cross(longest, middle), leftward)};
}

Mat3 frameAbout(const Vec3& axle) {
  const Vec3 usualUp = std::abs(axle.y) < 0.9 ? upward : forward;
  const Vec3 up = glm::normalize(usualUp - axle * glm::dot(usualUp, axle));
  return glm::transpose(Mat3(axle, up, glm::cross(axle, up)));
}

}  // namespace

std::vector<Mat3> proposeAxleFrames(const Survey& survey) {
  // With these signs, a frame's +Z is the file's +Z or +X.
  std::vector<Vec3> axles{leftward, -forward, upward};
  const auto add = [&](Vec3 direction, double leastDegrees) {
    const auto isAlong = [&](const Vec3& known) {
      return std::abs(glm::dot(known, direction)) > std::cos(glm::radians(leastDegrees));
    };
    if (direction.x - direction.z < 0) direction = -direction;
    if (std::ranges::none_of(axles, isAlong)) axles.push_back(direction);
  };
  for (const Vec3& direction : commonEdgeDirections(survey)) add(direction, 0.2);
  for (const Vec3& direction : shorterPrincipalAxes(survey)) add(direction, 4);
  std::vector<Mat3> frames(axles.size());
  std::ranges::transform(axles, frames.begin(), frameAbout);
  return frames;
}

Symmetry measureSymmetry(const Survey& survey) {
  constexpr int cells = 64;
  constexpr double tolerance = 0.015;  // Of the model's size along X.
  const DepthMap side(survey, survey.withRole(Role::Hull), fromTheSide, cells);
  std::vector<double> middles;
  for (int y = 0; y < side.size().y; ++y) {
    for (int x = 0; x < side.size().x; ++x) {
      if (!side.isEmpty(x, y)) middles.push_back((side.least(x, y) + side.greatest(x, y)) / 2);
    }
  }
  const double middle = percentile(middles, 0.5);
  const auto mirrors = [&](double own) { return std::abs(own - middle) <= tolerance * side.bounds().size().z; };
  return {middle, static_cast<double>(std::ranges::count_if(middles, mirrors)) / std::max<double>(middles.size(), 1)};
}

}  // namespace grouser
