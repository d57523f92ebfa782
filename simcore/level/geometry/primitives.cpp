#include "simcore/level/geometry/primitives.h"

namespace grouser {
namespace {

/// Extrudes `profile`, an anticlockwise polygon in (z, y), along X.
std::shared_ptr<const RiggedModel> prism(const std::vector<Vec2f>& profile) {
  Mesh mesh;
  std::vector<Vec3f> leftEnd;
  std::vector<Vec3f> rightEnd;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    const Vec2f a = profile[i];
    const Vec2f b = profile[(i + 1) % profile.size()];
    addFace(mesh, {{-0.5F, a.y, a.x}, {0.5F, a.y, a.x}, {0.5F, b.y, b.x}, {-0.5F, b.y, b.x}});
    leftEnd.insert(leftEnd.begin(), {0.5F, a.y, a.x});
    rightEnd.emplace_back(-0.5F, a.y, a.x);
  }
  addFace(mesh, leftEnd);
  addFace(mesh, rightEnd);
  return modelOf({std::move(mesh)}, {Material()});
}

std::vector<Vec2f> circleProfile() {
  constexpr int sides = 20;
  std::vector<Vec2f> profile(sides);
  for (int i = 0; i < sides; ++i) {
    profile[i] = Vec2(std::cos(2 * pi * i / sides), 1 + std::sin(2 * pi * i / sides)) / 2.0;
  }
  return profile;
}

const std::shared_ptr<const RiggedModel>& unitCube() {
  static const auto cube = prism({{-0.5F, 0}, {0.5F, 0}, {0.5F, 1}, {-0.5F, 1}});
  return cube;
}

std::shared_ptr<const RiggedModel> unitPole() {
  Mesh mesh = prism(circleProfile())->model->meshes[0];
  for (Vertex& vertex : mesh.vertices) {
    vertex.position = {0.5F - vertex.position.y, vertex.position.x + 0.5F, vertex.position.z};
    vertex.normal = {-vertex.normal.y, vertex.normal.x, vertex.normal.z};
  }
  return modelOf({std::move(mesh)}, {Material()});
}

/// Three posts and three rails.
std::shared_ptr<const RiggedModel> unitFence() {
  Mesh mesh;
  for (const float x : {-0.485F, 0.0F, 0.485F}) addCuboid(mesh, {x, 0, 0}, {0.03F, 1, 1});
  for (const float y : {0.22F, 0.5F, 0.78F}) addCuboid(mesh, {0, y, 0}, {0.99F, 0.12F, 0.35F});
  return modelOf({std::move(mesh)}, {Material()});
}

}  // namespace

const std::shared_ptr<const RiggedModel>& unitShape(Shape shape) {
  static const std::array shapes{unitCube(), prism({{-0.5F, 0}, {0.5F, 0}, {0.5F, 1}}), prism(circleProfile()),
                                 unitPole(), unitFence()};
  return shapes[static_cast<std::size_t>(shape)];
}

void addFace(Mesh& mesh, const std::vector<Vec3f>& corners) {
  const Vec3f normal = unitOr(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), upward);
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const Vec3f& corner : corners) mesh.vertices.push_back({corner, normal, {}});
  for (std::uint32_t i = 2; i < corners.size(); ++i) {
    mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
  }
}

void addCuboid(Mesh& mesh, const Vec3f& base, const Vec3f& size) {
  const Mesh& cube = unitCube()->model->meshes[0];
  for (const std::uint32_t index : cube.indices)
    mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()) + index);
  for (const Vertex& vertex : cube.vertices) mesh.vertices.push_back({base + vertex.position * size, vertex.normal});
}

std::shared_ptr<const RiggedModel> modelOf(std::vector<Mesh> meshes, std::vector<Material> materials, bool oneOff) {
  auto made = applyRig(std::make_shared<Model>(Model{{Node()}, std::move(meshes), std::move(materials)}));
  made->oneOff = oneOff;
  return made;
}

}  // namespace grouser
