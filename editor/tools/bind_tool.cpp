#include "editor/tools/bind_tool.h"

#include <utility>

#include "editor/document/commands.h"
#include "editor/tools/picking.h"
#include "editor/tools/rig_commands.h"
#include "editor/tools/test_stand.h"
#include "simcore/level/geometry/mesh_islands.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/level/geometry/pieces.h"

namespace grouser {
namespace {

bool isWheelOn(const Appearance& look, int node, Side side) {
  std::vector<Vec3> points;
  for (const Mesh& mesh : look.model->model->meshes) {
    for (std::size_t i = 0; i < mesh.vertices.size() && mesh.node == node; ++i) {
      points.push_back(look.world.apply(transformPoint(look.model->chassis.fromModel, mesh.restPosition(i))));
    }
  }
  const Disc disc = fitDisc(points);
  return disc.isWheelShaped() && disc.hub.x * signOf(side) > disc.width / 2;
}

}  // namespace

Appearance BindTool::subject() const {
  Appearance look{document_.models().find(document_.level(), document_.selectedAsset())};
  if (!look.model || look.model->chassis.bounds.empty()) return look;
  // Place the model by its bounds, so that it does not jump when binding moves the vehicle's origin.
  const Box& bounds = look.model->chassis.bounds;
  look.world.position = -Vec3(bounds.centre().x, bounds.low.y, bounds.centre().z);
  return look;
}

int BindTool::nodeAt(const Pointer& pointer) const {
  const Appearance look = subject();
  if (!look.model) return -1;
  const std::optional<ModelHit> hit = intersect(pointer.ray(), look);
  if (hit && isWheelSlot()) {
    // If every mesh is skinned, the wheels are bones and not mesh nodes.
    if (std::ranges::all_of(look.model->model->meshes, &Mesh::skinned)) return hit->bone;
    // Wheels often sit behind a skirt or a bogie, so prefer the first wheel-shaped node along the ray.
    const auto isWheel = [&](int node) { return isWheelOn(look, node, slot_->side); };
    return intersect(pointer.ray(), look, isWheel).value_or(*hit).node;
  }
  if (!slot_ || (slot_->kind != RigSlot::Bones && slot_->kind < RigSlot::UpperArm)) return hit ? hit->node : -1;
  int nearest = hit ? hit->bone : -1;
  double least = infinity;
  for (int node = 0; node < std::ssize(look.model->model->nodes); ++node) {
    const Vec3 joint = jointOf(look, node);
    const Node& own = look.model->model->nodes[node];
    if (!own.isBone || own.isMade || pointer.pixelsTo(joint) > grabPixels) continue;
    // Prefer bones on the slot's side: in a side view, the far track's bones overlap the near track's.
    const double cost = pointer.pixelsTo(joint) + (joint.x * signOf(slot_->side) > 0 ? 0 : grabPixels);
    if (cost >= least) continue;
    least = cost;
    nearest = node;
  }
  return nearest;
}

std::optional<std::pair<int, Box>> BindTool::islandAt(const Pointer& pointer) const {
  const Appearance look = subject();
  const std::optional<ModelHit> hit = look.model && slot_ ? intersect(pointer.ray(), look) : std::nullopt;
  if (!hit || slot_->kind == RigSlot::Bones || slot_->kind >= RigSlot::UpperArm) return {};
  const Mat4 toModel = glm::inverse(look.world.matrix() * look.model->chassis.fromModel);
  const Ray ray{transformPoint(toModel, pointer.ray().origin), Mat3(toModel) * pointer.ray().direction};
  std::optional<std::pair<int, Box>> nearest;
  double least = infinity;
  for (const MeshIsland& island : findIslands(*look.model->parted, hit->node).list) {
    for (const Corners& corners : island.triangles) {
      const double distance =
          intersect(ray, island.points[corners[0]], island.points[corners[1]], island.points[corners[2]])
              .value_or(infinity);
      if (distance < least) nearest = {hit->node, island.box};
      least = std::min(least, distance);
    }
  }
  return nearest;
}

void BindTool::choosePiece(const Pointer& pointer) {
  const auto island = islandAt(pointer);
  if (!island) return;
  const RiggedModel& rigged = *subject().model;
  Rig changed = rig();
  changed.pieces.push_back(
      pieceAround(changed, "piece", rigged.parted->nodes[island->first].path, island->second, 0.005));
  const Model parted = splitPieces(*rigged.source, changed);
  toggleNode(changed, parted, *slot_, parted.find(changed.pieces.back().path()));
  setRig(document_, document_.selectedAsset(), changed, "Bind a piece to " + slotText(*slot_));
}

bool BindTool::awaitsWheel() const {
  const Rig own = rig();
  return !slot_ && own.kind != RigKind::Humanoid && own.left.roadWheels.empty() && own.right.roadWheels.empty();
}

void BindTool::findWheelsLike(const Pointer& pointer) {
  const Appearance look = subject();
  const Ray ray = pointer.ray();
  const Mat4 toModel = glm::inverse(look.world.matrix() * look.model->chassis.fromModel);
  if (const std::optional<ModelHit> hit = intersect(ray, look))
    guessAgain(document_, transformPoint(toModel, ray.origin + ray.direction * hit->distance));
}

void BindTool::press(const Pointer& pointer) {
  if (!subject().model) return;
  if (awaitsWheel()) {
    findWheelsLike(pointer);
  } else if (!slot_) {
    drag_ = grabHandle(subject(), pointer, viewedSide_);
  } else if (pointer.shift && isWheelSlot()) {
    drag_ = beginWheel(subject(), pointer, *slot_);
  } else if (pointer.control) {
    choosePiece(pointer);
  } else {
    choose(nodeAt(pointer));
  }
}

void BindTool::move(const Pointer& pointer) {
  if (drag_) return drag_->follow(subject(), pointer);
  const auto island = pointer.control ? islandAt(pointer) : std::nullopt;
  hoveredIsland_ = island ? std::optional(island->second) : std::nullopt;
  hovered_ = island ? -1 : nodeAt(pointer);
  viewedSide_ = pointer.camera.eye.x >= 0 ? Side::Left : Side::Right;
}

void BindTool::release() {
  const std::optional<RigDrag> drag = std::exchange(drag_, {});
  if (drag && drag->moved && subject().model)
    setRig(document_, document_.selectedAsset(), drag->appliedTo(rig(), *subject().model), drag->label());
}

void BindTool::choose(int node) {
  const Appearance look = subject();
  if (!look.model || !slot_ || node < 0) return;
  Rig changed = rig();
  toggleNode(changed, *look.model->parted, *slot_, node);
  setRig(document_, document_.selectedAsset(), changed, "Bind " + slotText(*slot_));
}

bool BindTool::key(ToolKey key) {
  const AssetEntry* asset = document_.level().asset(document_.selectedAsset());
  if (std::exchange(drag_, {})) return true;
  if (key != ToolKey::Delete) return std::exchange(slot_, {}).has_value();
  if (slot_ && asset) {
    Rig changed = asset->rig;
    clearSlot(changed, *slot_);
    setRig(document_, asset->id, changed, "Unbind " + slotText(*slot_));
  }
  return true;  // Always consume Delete, or the workspace would delete the model that is being bound.
}

void BindTool::leave() {
  slot_.reset();
  drag_.reset();
  hoveredIsland_.reset();
  standSeconds_.reset();
  hovered_ = -1;
  viewedSide_ = Side::Left;
}

Frame BindTool::frame() const {
  static const auto floor = std::make_shared<const Terrain>();
  const Appearance look = subject();
  if (!look.model) return Tool::frame();
  const Chassis& chassis = look.model->chassis;
  Instance instance{document_.selectedAsset(), look, std::vector<NodePose>(chassis.roles.size())};
  Scene scene;
  if (standSeconds_) {
    const std::string link = rig().link;
    runTestStand(scene, instance,
                 link.empty() ? nullptr : document_.models().part(document_.level(), instance.id, link),
                 *standSeconds_);
  }
  for (int node = 0; node < std::ssize(chassis.roles); ++node) {
    instance.pose[node].highlight =
        node == hovered_ ? Vec4f(1, 1, 0.6F, 0.4F) : highlightFor(chassis, chassis.roles[node]);
  }
  scene.put(std::move(instance));
  Frame frame{.terrain = floor, .groundLooks = {{rgb(0x70757d)}}, .batches = scene.batches()};
  if (standSeconds_) return frame;
  addRigGuides(frame.lines, look, slot_, viewedSide_, hovered_);
  if (!slot_) addHandles(frame.lines, look, viewedSide_);
  if (drag_) drag_->draw(frame.lines, look);
  if (hoveredIsland_) addBox(frame.lines, look.world, hoveredIsland_->transformed(chassis.fromModel), boneColour);
  return frame;
}

std::string BindTool::hint() const {
  const Appearance look = subject();
  if (!look.model) return "Select a model in the outliner to bind it.";
  const bool hovering = hovered_ >= 0 && hovered_ < std::ssize(look.model->model->nodes);
  const std::string under = hovering ? "   [" + look.model->model->nodes[hovered_].name + "]" : "";
  if (standSeconds_)
    return "Each wheel should turn true and rise over its bump, and the turret should take all its parts along." +
           under;
  if (awaitsWheel())
    return "Click one wheel, and the others are found. Or choose a row in the Rig panel, then click its parts." + under;
  if (!slot_)
    return "Drag a white hub, rim or pivot. Or choose a row in the Rig panel, then click its parts. Alt+drag orbits." +
           under;
  return "Click " + slotText(*slot_) + "; again unbinds. Ctrl+click takes a piece of a mesh" +
         (isWheelSlot() ? ", Shift+drag cuts a wheel out" : "") + ". Delete clears the row." + under;
}

Box BindTool::focus() const {
  const Appearance look = subject();
  return look.model ? boundsOf(look) : Tool::focus();
}

}  // namespace grouser
