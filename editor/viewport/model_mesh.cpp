#include "editor/viewport/model_mesh.h"

#include <numeric>
#include <span>
#include <unordered_map>

namespace grouser {

void ModelMesh::add(const Mesh& mesh, int slot, double cell) {
  std::vector<std::uint32_t> standIns(mesh.vertices.size());
  std::iota(standIns.begin(), standIns.end(), 0);
  std::unordered_map<std::uint64_t, std::uint32_t> firstIn;
  for (std::uint32_t i = 0; cell > 0 && i < standIns.size(); ++i) {
    const glm::u64vec3 cube = glm::i64vec3(glm::floor(glm::clamp(Vec3(mesh.restPosition(i)) / cell, -1e6, 1e6) + 1e6));
    standIns[i] = firstIn.try_emplace(cube.x << 42 | cube.y << 21 | cube.z, i).first->second;
  }

  constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> places(mesh.vertices.size(), unused);
  const auto own = static_cast<float>(slot);
  for (std::size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
    const std::span corners = std::span(mesh.indices).subspan(first, 3);
    const auto same = [&](int a, int b) { return standIns[corners[a]] == standIns[corners[b]]; };
    if (same(0, 1) || same(1, 2) || same(2, 0)) continue;
    for (const std::uint32_t corner : corners) {
      if (places[corner] == unused) {
        places[corner] = static_cast<std::uint32_t>(vertices.size());
        const Vertex& source = mesh.vertices[corner];
        ModelVertex& vertex = vertices.emplace_back(ModelVertex{
            mesh.vertices[standIns[corner]].position, source.normal, {source.uv, own}, Vec4f(own), {1, 0, 0, 0}});
        for (int k = 0; k < 4 && mesh.skinned(); ++k) {
          vertex.joints[k] = own + 1 + mesh.influences[standIns[corner]].joints[k];
          vertex.weights[k] = mesh.influences[standIns[corner]].weights[k];
        }
      }
      indices.push_back(places[corner]);
    }
  }
}

}  // namespace grouser
