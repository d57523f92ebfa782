#include "simcore/geometry/model.h"

#include <unordered_set>

namespace grouser {

Vec3 Mesh::restPosition(std::size_t vertex) const {
  if (!skinned()) return vertices[vertex].position;
  const Influence& influence = influences[vertex];
  Vec4f sum(0);
  for (int i = 0; i < 4 && influence.weights[i] > 0; ++i) {
    sum += joints[influence.joints[i]].toRest * Vec4f(vertices[vertex].position, 1) * influence.weights[i];
  }
  return Vec3(sum);
}

int Model::find(const std::string& path) const {
  const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.path == path; });
  return found == nodes.end() ? -1 : static_cast<int>(found - nodes.begin());
}

bool Model::hasMesh(int node) const {
  return std::any_of(meshes.begin(), meshes.end(), [&](const Mesh& mesh) { return mesh.node == node; });
}

std::size_t Model::triangleCount() const {
  std::size_t count = 0;
  for (const Mesh& mesh : meshes) count += mesh.indices.size() / 3;
  return count;
}

Box Model::bounds() const {
  Box box;
  for (const Mesh& mesh : meshes) {
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) box.add(mesh.restPosition(i));
  }
  return box;
}

void Model::assignPaths() {
  std::unordered_set<std::string> taken;
  for (Node& node : nodes) {
    const std::string name = node.name.empty() ? "unnamed" : node.name;
    const std::string plain = node.parent < 0 ? name : nodes[node.parent].path + '/' + name;
    node.path = plain;
    for (int n = 2; !taken.insert(node.path).second; ++n) node.path = plain + '[' + std::to_string(n) + ']';
  }
}

}  // namespace grouser
