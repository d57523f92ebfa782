#include "simcore/level/geometry/model.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace grouser {

Vec2f UvTransform::apply(const Vec2f& uv) const {
  const Vec2f scaled = uv * scale;
  const float cosine = std::cos(rotation);
  const float sine = std::sin(rotation);
  // V runs down, so an anticlockwise turn takes +U toward -V.
  return offset + Vec2f(cosine * scaled.x + sine * scaled.y, cosine * scaled.y - sine * scaled.x);
}

Vertex vertexBetween(const Vertex& a, const Vertex& b, float share) {
  return {glm::mix(a.position, b.position, share), glm::mix(a.normal, b.normal, share), glm::mix(a.uv, b.uv, share),
          glm::mix(a.secondUv, b.secondUv, share),
          VertexColour(glm::round(glm::mix(Vec4f(a.colour), Vec4f(b.colour), share)))};
}

bool Mesh::hasVertexColours() const {
  return std::ranges::any_of(vertices, [](const Vertex& vertex) { return vertex.colour != Vertex().colour; });
}

bool Mesh::hasSecondUvs() const {
  return std::ranges::any_of(vertices, [](const Vertex& vertex) { return vertex.secondUv != Vec2f(0); });
}

Vec3 Mesh::restPosition(std::size_t vertex) const {
  if (!skinned()) return vertices[vertex].position;
  const Influence& influence = influences[vertex];
  Vec4f sum(0);
  for (int i = 0; i < 4 && influence.weights[i] > 0; ++i) {
    sum += joints[influence.joints[i]].toRest * Vec4f(vertices[vertex].position, 1) * influence.weights[i];
  }
  return Vec3(sum);
}

Vec3 Mesh::restNormal(std::size_t vertex) const {
  if (!skinned()) return vertices[vertex].normal;
  const Mat3 turn(joints[influences[vertex].joints[0]].toRest);
  return unitOr(glm::transpose(glm::inverse(turn)) * Vec3(vertices[vertex].normal), upward);
}

int Model::find(const std::string& path) const {
  const auto found = std::find_if(nodes.begin(), nodes.end(), [&](const Node& node) { return node.path == path; });
  if (found != nodes.end()) return static_cast<int>(found - nodes.begin());
  for (std::size_t start = 0; start < path.size(); start = std::min(path.find('/', start), path.size()) + 1) {
    const std::string tail = path.substr(start);
    const auto endsSo = [&](const Node& node) {
      return !node.isMade && (node.path == tail || node.path.ends_with('/' + tail));
    };
    const auto count = std::ranges::count_if(nodes, endsSo);
    if (count > 0) return count > 1 ? -1 : static_cast<int>(std::ranges::find_if(nodes, endsSo) - nodes.begin());
  }
  return -1;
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
