#include "simcore/level/geometry/track_texture.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

namespace grouser {

namespace {

/// The UV gradient along the bottom run, on the texture axis that changes most. An area-weighted median rejects seams
/// and link edges.
Vec2 bottomRunGradient(const Model& model, const Chassis& chassis, NodeRole role, const Box& bounds) {
  std::vector<std::pair<Vec2, double>> gradients;
  Vec2 strength(0);
  double total = 0;
  for (const Mesh& mesh : model.meshes) {
    if (chassis.roles[mesh.node] != role) continue;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
      const auto at = [&](int k) { return transformPoint(chassis.fromModel, mesh.restPosition(mesh.indices[i + k])); };
      const auto uv = [&](int k) { return Vec2(mesh.vertices[mesh.indices[i + k]].uv); };
      const Vec3 u = at(1) - at(0);
      const Vec3 v = at(2) - at(0);
      const Vec3 normal = glm::cross(u, v);
      const bool low = std::max({at(0).y, at(1).y, at(2).y}) < bounds.low.y + 0.2 * bounds.size().y;
      if (!low || std::abs(normal.y) <= 0.95 * glm::length(normal)) continue;
      const Vec2 gradient = ((uv(1) - uv(0)) * v.x - (uv(2) - uv(0)) * u.x) / normal.y;
      // Downward faces, which touch the ground, outweigh upward ones by a thousand to one.
      const double weight = std::abs(normal.y) * (normal.y < 0 ? 1 : 1e-3);
      gradients.emplace_back(gradient, weight);
      strength += glm::abs(gradient) * weight;
      total += weight;
    }
  }
  const int axis = strength.x > strength.y ? 0 : 1;
  std::sort(gradients.begin(), gradients.end(),
            [&](const auto& a, const auto& b) { return a.first[axis] < b.first[axis]; });
  Vec2 median(0);
  double passed = 0;
  for (const auto& [gradient, weight] : gradients) {
    median[axis] = gradient[axis];
    if ((passed += weight) >= total / 2) break;
  }
  return median;
}

}  // namespace

Vec2 trackUvPerMetre(const Model& model, const Chassis& chassis, Side side) {
  const NodeRole role{Role::Track, indexOf(side)};
  const Vec2 gradient = bottomRunGradient(model, chassis, role, chassis.tracks[role.index].bounds);
  Box mapped;
  bool shared = false;
  for (const Mesh& mesh : model.meshes) {
    if (chassis.roles[mesh.node] != role) continue;
    for (const Vertex& vertex : mesh.vertices) mapped.add(Vec3(vertex.uv, 0));
    shared |= model.materials[mesh.material].texture && std::ranges::any_of(model.meshes, [&](const Mesh& other) {
                return other.material == mesh.material && chassis.roles[other.node].role != Role::Track;
              });
  }
  return shared && mapped.size()[gradient.x != 0 ? 0 : 1] < 0.99 ? Vec2(0) : gradient;
}

}  // namespace grouser
