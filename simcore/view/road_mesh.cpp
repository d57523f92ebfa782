#include "simcore/view/road_mesh.h"

#include "simcore/level/geometry/primitives.h"

namespace grouser {

RoadMesh::RoadMesh(const Vec3& origin) : origin_(origin) {
  for (int layer = 0; layer < LayerCount; ++layer) meshes_.push_back({0, layer});
}

void RoadMesh::add(Layer layer, std::initializer_list<Vec3> corners) {
  std::vector<Vec3f> local;
  for (const Vec3& corner : corners) local.emplace_back(corner - origin_);
  if (layer != Concrete && glm::cross(local[1] - local[0], local[2] - local[0]).y < 0) std::ranges::reverse(local);
  addFace(meshes_[layer], local);
}

void RoadMesh::addPaving(const Paving& paving, const Terrain& terrain) {
  for (const auto* faces : {&paving.grounded, &paving.aloft}) {
    for (const Face& face : *faces)
      add(std::array{Asphalt, Gravel, Dirt}[static_cast<int>(paving.material)], {face[0], face[1], face[2]});
  }
  for (const Face& face : paving.lining) add(Concrete, {face[0], face[1], face[2]});
  for (const Face& face : paving.structure) add(Concrete, {face[0], face[1], face[2]});
  for (const Face& face : paving.lawn) add(Grass, {face[0], face[1], face[2]});
  // Where a lower road's cutting has removed the ground from under this road, draw an underside as for a bridge.
  const Vec3 depth = -upward * 0.6;
  const auto isOverCutting = [&](const Vec3& point) { return point.y - terrain.groundAt(point).y > 3; };
  for (const Face& face : paving.grounded) {
    if (std::ranges::any_of(face, isOverCutting)) add(Concrete, {face[0] + depth, face[2] + depth, face[1] + depth});
  }
  // A gravel shoulder, and from that a bank that reaches the terrain however coarse its cells are.
  const Vec3 drop = -upward * (3 + 0.5 * terrain.layout().cellSize);
  for (const Rim& rim : paving.rims) {
    if (rim.aloft) continue;
    const Vec3 along = unitOr(flat(rim.to - rim.from), forward);
    const Vec3 out = leftOf(along);
    const Vec3 from = rim.from + out * 0.5 - along * 0.05 - upward * 0.025;
    const Vec3 to = rim.to + out * 0.5 + along * 0.05 - upward * 0.025;
    add(paving.material == RoadMaterial::Dirt ? Dirt : Shoulder,
        {rim.from - upward * 0.005, rim.to - upward * 0.005, to, from});
    if (isOverCutting(rim.from) || isOverCutting(rim.to) || isOverCutting((rim.from + rim.to) / 2.0)) {
      add(Concrete, {to, from, rim.from + depth, rim.to + depth});
    } else {
      add(Shoulder, {from, to, to + drop + out, from + drop + out});
    }
  }
}

void RoadMesh::addMarkings(const std::vector<Marking>& markings) {
  const Vec3 lift{0, 0.015, 0};
  for (const auto& [kind, corners] : markings)
    add(Paint, {corners[0] + lift, corners[1] + lift, corners[2] + lift, corners[3] + lift});
}

bool RoadMesh::matches(const RiggedModel& model) const {
  return std::ranges::equal(meshes_, model.model->meshes, [](const Mesh& a, const Mesh& b) {
    return std::ranges::equal(a.vertices, b.vertices, {}, &Vertex::position, &Vertex::position);
  });
}

std::shared_ptr<const RiggedModel> RoadMesh::finish(bool lasting) {
  return modelOf(std::move(meshes_),
                 {{"Asphalt", rgb(0x4b4e53), nullptr, false, 2},
                  {"Markings", rgb(0xe8e8e0), nullptr, false, 3},
                  {"Shoulder", rgb(0x847e6c), nullptr, false, 1},
                  {"Concrete", rgb(0xa9a79f)},
                  {"Grass", rgb(0x668742), nullptr, false, 3},
                  {.name = "Gravel", .colour = rgb(0xa39c8c), .decal = 2, .roughness = 1, .isGrainy = true},
                  {.name = "Dirt", .colour = rgb(0x8f7250), .decal = 2, .roughness = 1, .isGrainy = true}},
                 lasting);
}

}  // namespace grouser
