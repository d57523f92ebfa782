#include "simcore/level/geometry/track_link.h"

#include "simcore/level/geometry/primitives.h"

namespace grouser {

const std::shared_ptr<const RiggedModel>& builtInLink() {
  static const std::shared_ptr<const RiggedModel> link = [] {
    Mesh steel{0, 0};
    Mesh rubber{0, 1};
    Mesh pins{0, 2};
    addCuboid(steel, {0, 0.35F, 0}, {0.94F, 0.65F, 0.8F});
    addCuboid(steel, {0, 1, 0}, {0.06F, 1.1F, 0.4F});
    for (const float x : {-0.23F, 0.23F}) addCuboid(rubber, {x, 0, 0}, {0.38F, 0.35F, 0.6F});
    addCuboid(pins, {0, 0.4F, 0.5F}, {1, 0.55F, 0.42F});
    return modelOf({steel, rubber, pins},
                   {{"Steel", rgb(0x5d564d)}, {"Rubber", rgb(0x2b2b2c)}, {"Pins", rgb(0x8d877d)}});
  }();
  return link;
}

std::shared_ptr<const RiggedModel> linkFrom(const RiggedModel& source, const std::string& node) {
  std::vector<Mesh> meshes;
  Box bounds;
  const Mat4& turn = source.chassis.fromModel;
  for (const Mesh& mesh : source.model->meshes) {
    const Node& owner = source.model->nodes[mesh.node];
    if (!node.empty() && owner.name != node && owner.path != node) continue;
    Mesh& copy = meshes.emplace_back(Mesh{0, mesh.material, mesh.vertices, mesh.indices});
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
      copy.vertices[i].position = transformPoint(turn, mesh.restPosition(i));
      copy.vertices[i].normal = unitOr(Mat3(turn) * mesh.restNormal(i), upward);
      bounds.add(copy.vertices[i].position);
    }
  }
  if (bounds.size().x <= 0 || bounds.size().z <= 0) return nullptr;
  const Vec3 origin(bounds.centre().x, bounds.low.y, bounds.centre().z);
  for (Mesh& mesh : meshes) {
    for (Vertex& vertex : mesh.vertices) vertex.position = (Vec3(vertex.position) - origin) / bounds.size().x;
  }
  return modelOf(std::move(meshes), source.materials);
}

}  // namespace grouser
