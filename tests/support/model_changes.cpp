#include "tests/support/model_changes.h"

#include <string>

namespace grouser {

Model transformed(Model model, const Mat4& by) {
  for (Node& node : model.nodes) node.rest = by * node.rest;
  for (Mesh& mesh : model.meshes) {
    for (Joint& joint : mesh.joints) joint.toRest = Mat4f(by) * joint.toRest;
    if (mesh.skinned()) continue;
    for (Vertex& vertex : mesh.vertices)
      vertex = vertex.movedTo(transformPoint(by, vertex.position), glm::normalize(Mat3(by) * Vec3(vertex.normal)));
  }
  return model;
}

Model renamed(Model model) {
  int count = 0;
  for (Node& node : model.nodes) node.name = "Object" + std::to_string(++count);
  for (Material& material : model.materials) material.name = "Material" + std::to_string(++count);
  model.assignPaths();
  return model;
}

Model merged(Model model) {
  for (Mesh& mesh : model.meshes) {
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) mesh.vertices[i].position = mesh.restPosition(i);
    mesh.node = 0;
    mesh.joints.clear();
    mesh.influences.clear();
  }
  model.nodes = {{"all", "all"}};
  model.clips.clear();
  return model;
}

Model halved(const Model& model) {
  Model halves = model;
  halves.meshes.clear();
  for (const Mesh& mesh : model.meshes) {
    if (mesh.skinned()) {
      halves.meshes.push_back(mesh);
      continue;
    }
    for (const bool isLeft : {true, false}) {
      Mesh half{static_cast<int>(halves.nodes.size()), mesh.material};
      for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[i + k]]; };
        if ((corner(0).position.x + corner(1).position.x + corner(2).position.x > 0) != isLeft) continue;
        for (std::size_t k = 0; k < 3; ++k) {
          half.indices.push_back(static_cast<std::uint32_t>(half.vertices.size()));
          half.vertices.push_back(corner(k));
        }
      }
      if (half.indices.empty()) continue;
      halves.nodes.push_back({"half", {}, mesh.node, model.nodes[mesh.node].rest});
      halves.meshes.push_back(std::move(half));
    }
  }
  halves.assignPaths();
  return halves;
}

Model without(Model model, const std::function<bool(const std::string&)>& isDropped) {
  std::erase_if(model.meshes, [&](const Mesh& mesh) { return isDropped(model.nodes[mesh.node].name); });
  return model;
}

void addModel(Model& model, const Model& part, const Mat4& by, const std::function<bool(const std::string&)>& isTaken) {
  const Model moved = transformed(part, by);
  const int firstNode = static_cast<int>(model.nodes.size());
  for (Node node : moved.nodes) {
    node.parent = node.parent < 0 ? 0 : node.parent + firstNode;
    model.nodes.push_back(node);
  }
  for (Mesh mesh : moved.meshes) {
    if (isTaken && !isTaken(moved.nodes[mesh.node].name)) continue;
    mesh.node += firstNode;
    mesh.material += static_cast<int>(model.materials.size());
    for (Joint& joint : mesh.joints) joint.node += firstNode;
    model.meshes.push_back(std::move(mesh));
  }
  model.materials.insert(model.materials.end(), moved.materials.begin(), moved.materials.end());
  model.assignPaths();
}

}  // namespace grouser
