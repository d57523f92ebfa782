// Welds coincident vertices with a spatial hash, then finds the connected components by union-find.
#include "simcore/level/geometry/mesh_islands.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "simcore/level/geometry/outline.h"
#include "simcore/level/threads/workers.h"

namespace grouser {

namespace {

/// Maps each point to the index of the first point that coincides with it (that falls in the same cell of a fine grid).
std::vector<std::uint32_t> weld(const std::vector<Vec3>& points) {
  constexpr double cells = 1 << 17;
  const Box box = boundsOf(points);
  // The offset of 1.371 cells below keeps round coordinates off the cells' borders, where rounding would split them.
  const double perCell = cells / std::max(glm::length(box.size()), 1e-12);
  const std::size_t slots = std::bit_ceil(2 * points.size() + 1);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> table(slots);  // A key of zero is a vacant slot.
  std::vector<std::uint32_t> first(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    const glm::vec<3, std::uint64_t> cell((points[i] - box.low) * perCell + 1.371);
    const std::uint64_t key = cell.x << 40 | cell.y << 20 | cell.z;
    std::size_t slot = (key ^ key >> 29) * 0x9e3779b97f4a7c15ULL >> 32 & (slots - 1);
    while (table[slot].first != 0 && table[slot].first != key) slot = (slot + 1) & (slots - 1);
    if (table[slot].first == 0) table[slot] = {key, i};
    first[i] = table[slot].second;
  }
  return first;
}

/// Finds the islands of one node's meshes. The indices written to `byMesh` count from that node's first island.
std::vector<MeshIsland> islandsOf(const Model& model, const std::vector<int>& meshes,
                                  std::vector<std::vector<int>>& byMesh) {
  std::vector<MeshIsland> list;
  std::vector<Vec3> points;
  std::vector<std::uint32_t> starts;
  for (const int index : meshes) {
    starts.push_back(static_cast<std::uint32_t>(points.size()));
    for (std::size_t i = 0; i < model.meshes[index].vertices.size(); ++i)
      points.push_back(model.meshes[index].restPosition(i));
  }
  const std::vector<std::uint32_t> welded = weld(points);
  const auto eachTriangle = [&](const auto& visit) {
    for (std::size_t m = 0; m < meshes.size(); ++m) {
      const std::vector<std::uint32_t>& indices = model.meshes[meshes[m]].indices;
      for (std::size_t i = 0; i < indices.size(); i += 3) {
        visit(meshes[m], indices[i],
              Corners{welded[starts[m] + indices[i]], welded[starts[m] + indices[i + 1]],
                      welded[starts[m] + indices[i + 2]]});
      }
    }
  };
  DisjointSets sets(points.size());
  eachTriangle([&](int, std::uint32_t, const Corners& corners) {
    sets.join(corners[1], corners[0]);
    sets.join(corners[2], corners[0]);
  });

  std::vector<int> islandOf(points.size(), -1);
  std::vector<int> placeInIsland(points.size(), -1);
  eachTriangle([&](int index, std::uint32_t vertex, Corners corners) {
    const Mesh& mesh = model.meshes[index];
    int& number = islandOf[sets.find(corners[0])];
    if (number < 0) {
      number = static_cast<int>(list.size());
      list.push_back({mesh.node, mesh.mover(vertex), mesh.material});
    }
    MeshIsland& island = list[number];
    for (std::uint32_t& corner : corners) {
      if (placeInIsland[corner] < 0) {
        placeInIsland[corner] = static_cast<int>(island.points.size());
        island.box.add(island.points.emplace_back(points[corner]));
      }
      corner = placeInIsland[corner];
    }
    island.area += island.areaOf(island.triangles.emplace_back(corners));
    byMesh[index].push_back(number);
  });
  return list;
}

}  // namespace

MeshIslands findIslands(const Model& model, int node) {
  std::map<int, std::vector<int>> meshesOf;
  for (int i = 0; i < std::ssize(model.meshes); ++i) {
    if (node < 0 || model.meshes[i].node == node) meshesOf[model.meshes[i].node].push_back(i);
  }
  MeshIslands islands;
  islands.byMesh.resize(model.meshes.size());
  std::vector<std::vector<MeshIsland>> lists(model.nodes.size());
  const std::vector<std::pair<int, std::vector<int>>> jobs(meshesOf.begin(), meshesOf.end());
  const auto find = [&](std::size_t i) { lists[jobs[i].first] = islandsOf(model, jobs[i].second, islands.byMesh); };
  Workers(0).forEach(jobs.size(), find, 1);
  for (const auto& [owner, meshes] : meshesOf) {
    for (const int mesh : meshes) {
      for (int& place : islands.byMesh[mesh]) place += static_cast<int>(islands.list.size());
    }
    std::ranges::move(lists[owner], std::back_inserter(islands.list));
  }
  return islands;
}

}  // namespace grouser
