#include "importers/rigging/survey.h"

#include <algorithm>
#include <span>
#include <vector>

namespace grouser {

Survey::Survey(const Model& surveyed)
    : model(surveyed),
      islands(findIslands(surveyed).list),
      roles(islands.size(), {Role::Hull}),
      ofNode(surveyed.nodes.size()) {
  for (int i = 0; i < std::ssize(islands); ++i) {
    imported.push_back(islands[i].box);
    ofNode[islands[i].node].push_back(i);
  }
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

bool Survey::isNamed(int island, Hints hints) const {
  const MeshIsland& own = islands[island];
  return hasHint(model.nodes[own.node].name, hints) ||
         (own.mover != own.node && hasHint(model.nodes[own.mover].name, hints));
}

Vec3 longAxisOf(std::span<const Vec3> points) {
  Vec3 mean(0);
  for (const Vec3& point : points) mean += point / static_cast<double>(points.size());
  Mat3 spread(0);
  for (const Vec3& point : points) spread += glm::outerProduct(point - mean, point - mean);
  Vec3 axis(0.37, 0.21, 0.9);
  for (int i = 0; i < 24; ++i)
    axis = unitOr(spread * axis / std::max(spread[0][0] + spread[1][1] + spread[2][2], 1e-30), axis);
  return axis;
}

}  // namespace grouser
