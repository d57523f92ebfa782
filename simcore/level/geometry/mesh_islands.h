// Splits a model's meshes into islands: connected components of triangles.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "simcore/level/geometry/model.h"

namespace grouser {

using Corners = std::array<std::uint32_t, 3>;

/// A connected piece of a node's meshes in the default pose, with the vertices that share a place welded.
struct MeshIsland {
  int node = 0;
  int mover = 0;     ///< The node or bone with the most influence on the island's first vertex.
  int material = 0;  ///< The material of the island's first triangle.
  Box box;
  double area = 0;
  std::vector<Vec3> points;
  std::vector<Corners> triangles;

  double areaOf(const Corners& corners) const {
    return glm::length(glm::cross(points[corners[1]] - points[corners[0]], points[corners[2]] - points[corners[0]])) /
           2;
  }
};

struct MeshIslands {
  std::vector<MeshIsland> list;          ///< In the order of their nodes.
  std::vector<std::vector<int>> byMesh;  ///< For each triangle of each mesh, the index of its island in `list`.
};

/// Finds the islands of one node, or of every node if `node` is negative.
MeshIslands findIslands(const Model& model, int node = -1);

/// Union-find over the integers from zero to `count` - 1, with path halving.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  void join(std::uint32_t a, std::uint32_t b) { parents_[find(a)] = find(b); }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace grouser
