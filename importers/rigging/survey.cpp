#include "importers/rigging/survey.h"

#include <algorithm>
#include <span>
#include <vector>

#include "simcore/core/random.h"

namespace grouser {

Survey::Survey(const Model& surveyed, std::string fileName)
    : model(surveyed),
      title(std::move(fileName)),
      islands(findIslands(surveyed).list),
      roles(islands.size(), {Role::Hull}),
      ofNode(surveyed.nodes.size()) {
  for (int i = 0; i < std::ssize(islands); ++i) {
    imported.push_back(islands[i].box);
    ofNode[islands[i].node].push_back(i);
  }
  const auto largest = std::ranges::max_element(islands, {}, &MeshIsland::area);
  for (int node = largest == islands.end() ? -1 : largest->node; node >= 0; node = model.nodes[node].parent)
    title.append(" ").append(model.nodes[node].isMade ? "" : model.nodes[node].name);
}

void Survey::move(const Mat4& motion) {
  fromModel = motion * fromModel;
  for (MeshIsland& island : islands) {
    island.box = {};
    for (Vec3& point : island.points) island.box.add(point = transformPoint(motion, point));
  }
}

std::vector<int> Survey::withRole(Role role) const {
  std::vector<int> found;
  for (int i = 0; i < std::ssize(roles); ++i) {
    if (roles[i].role == role) found.push_back(i);
  }
  return found;
}

Box Survey::boundsOf(std::span<const int> group) const {
  Box box;
  for (const int island : group) box.add(islands[island].box);
  return box;
}

double Survey::areaOf(std::span<const int> group) const {
  double area = 0;
  for (const int island : group) area += islands[island].area;
  return area;
}

std::vector<Vec3> Survey::pointsOf(std::span<const int> group) const {
  std::vector<Vec3> points;
  for (const int island : group)
    points.insert(points.end(), islands[island].points.begin(), islands[island].points.end());
  return points;
}

std::vector<Vec3> Survey::sampleSurface(std::span<const int> group) const {
  constexpr double count = 2000;
  const double spacing = areaOf(group) / count;
  Random random(1);
  std::vector<Vec3> samples;
  double passed = 0;
  for (const int index : group) {
    const MeshIsland& island = islands[index];
    for (const Corners& corners : island.triangles) {
      for (passed += island.areaOf(corners); passed > spacing; passed -= spacing) {
        const Vec3 onEdge = glm::mix(island.points[corners[1]], island.points[corners[2]], random.uniform());
        samples.push_back(glm::mix(island.points[corners[0]], onEdge, std::sqrt(random.uniform())));
      }
    }
  }
  return samples;
}

std::vector<int> Survey::visible() const {
  std::vector<int> found;
  for (int i = 0; i < std::ssize(roles); ++i) {
    if (roles[i].role != Role::Hidden) found.push_back(i);
  }
  return found;
}

std::vector<double> Survey::axlePlaces() const {
  std::vector<double> places;
  for (const WheelStation& station : stations) {
    if (station.road && station.side() == Side::Left) places.push_back(station.disc.hub.z);
  }
  std::ranges::sort(places, std::greater());
  return places;
}

bool Survey::isNamed(int island, Hints hints) const {
  const MeshIsland& own = islands[island];
  // A piece has a name that we gave it, so it goes by that of the node which it was cut from.
  const auto isSo = [&](int node) {
    while (model.nodes[node].isMade && model.nodes[node].parent >= 0) node = model.nodes[node].parent;
    return hasHint(model.nodes[node].name, hints);
  };
  return isSo(own.node) || (own.mover != own.node && isSo(own.mover));
}

Vec3 longAxisOf(std::span<const Vec3> points) {
  Vec3 mean(0);
  for (const Vec3& point : points) mean += point / static_cast<double>(points.size());
  Mat3 spread(0);
  for (const Vec3& point : points) spread += glm::outerProduct(point - mean, point - mean);
  Vec3 axis(0.37, 0.21, 0.9);
  for (int i = 0; i < 100; ++i)
    axis = unitOr(spread * axis / std::max(spread[0][0] + spread[1][1] + spread[2][2], 1e-30), axis);
  return axis;
}

}  // namespace grouser
