#include "editor/viewport/closed_parts.h"

#include <numeric>

#include <meshoptimizer.h>

namespace grouser {

std::array<std::vector<std::uint32_t>, 2> splitByClosure(const Mesh& mesh) {
  if (mesh.indices.empty()) return {};
  // Vertices that differ only in their normals or UVs count as one.
  std::vector<std::uint32_t> welded(mesh.indices.size());
  meshopt_generateShadowIndexBuffer(welded.data(), mesh.indices.data(), welded.size(), &mesh.vertices[0].position,
                                    mesh.vertices.size(), sizeof(Vec3f), sizeof(Vertex));
  std::vector<std::uint32_t> parents(mesh.vertices.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto partOf = [&](std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  edges.reserve(welded.size());
  for (std::size_t i = 0; i < welded.size(); ++i) {
    const auto [from, to] = edges.emplace_back(welded[i], welded[i % 3 == 2 ? i - 2 : i + 1]);
    parents[partOf(from)] = partOf(to);
  }

  // A part faces outward if its signed volume is positive, and it is closed if each edge has a twin that runs back.
  std::vector<double> volumes(parents.size());
  for (std::size_t i = 0; i < welded.size(); i += 3) {
    const std::uint32_t part = partOf(welded[i]);
    const auto corner = [&](int k) {
      return Vec3(mesh.vertices[welded[i + k]].position - mesh.vertices[part].position);
    };
    volumes[part] += glm::dot(corner(0), glm::cross(corner(1), corner(2)));
  }
  std::ranges::sort(edges);
  for (const auto& [from, to] : edges) {
    if (!std::ranges::binary_search(edges, std::pair(to, from))) volumes[partOf(from)] = 0;
  }
  std::array<std::vector<std::uint32_t>, 2> split;
  for (std::size_t i = 0; i < welded.size(); ++i) split[volumes[partOf(welded[i])] > 0].push_back(mesh.indices[i]);
  return split;
}

}  // namespace grouser
