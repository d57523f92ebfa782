#include "simcore/frame/road_scene.h"

#include <utility>

#include "simcore/frame/road_mesh.h"
#include "simcore/frame/road_signs.h"

namespace grouser {

void RoadScene::show(std::shared_ptr<const Roadscape> roads) {
  constexpr double side = 256;
  roads_ = std::move(roads);
  const RoadNetwork& network = roads_->network;
  std::map<std::pair<int, int>, RoadMesh> meshes;
  auto paving = roads_->pavings.begin();
  const auto pavedAt = [&](const Vec3& point) -> RoadMesh& {
    const Vec3 square = glm::round(flat(point) / side);
    RoadMesh& mesh =
        meshes.try_emplace({static_cast<int>(square.x), static_cast<int>(square.z)}, square * side).first->second;
    mesh.addPaving(*paving, *roads_->land.terrain);
    return mesh;
  };
  for (const Stretch& stretch : network.stretches) {
    if (!paving->rows.empty())
      pavedAt(stretch.centre.at(stretch.centre.length() / 2)).addMarkings(network, stretch, *paving);
    ++paving;
  }
  for (const Junction& junction : network.junctions) {
    if (junction.paved) pavedAt(junction.centre).addMarkings(network, junction);
    ++paving;
  }

  scene_ = {};
  heads_.clear();
  Id id = firstRoadPartId;
  const auto before = std::exchange(squares_, {});
  for (auto& [square, mesh] : meshes) {
    const auto old = before.find(square);
    squares_[square] = old != before.end() && mesh.matches(*old->second) ? old->second : mesh.finish();
    scene_.put({{id.value++}, {squares_[square], {mesh.origin()}}});
  }
  for (int junction = 0; junction < std::ssize(network.junctions); ++junction) addSigns(junction, id);
  setTime(0);
}

void RoadScene::addSigns(int index, Id& id) {
  const RoadNetwork& network = roads_->network;
  const Junction& junction = network.junctions[index];
  const bool lights = junction.kind == JunctionKind::Lights;
  if (!junction.isCrossing() || (!junction.paved && !lights)) return;
  for (int i = 0; i < std::ssize(junction.arms); ++i) {
    const Arm& arm = junction.arms[i];
    if (arm.in < 0 || (junction.kind == JunctionKind::Priority && arm.major)) continue;
    const Transform place{arm.mouth.at(-signOf(network.side) * (arm.mouth.halfWidth + 0.6)),
                          headingRotation(headingOf(-arm.outward()))};
    if (lights) heads_.push_back({id, index, i});
    scene_.put({{id.value++}, {arm.stops ? stopSign() : giveWaySign(), place}});
  }
}

void RoadScene::setTime(double seconds) {
  for (const Head& head : heads_) {
    const auto& model = signalHead(roads_->network.junctions[head.junction].signals.lightAt(head.arm, seconds));
    const Appearance& look = scene_.find(head.id)->look;
    if (look.model != model) scene_.put({head.id, {model, look.world}});
  }
}

}  // namespace grouser
