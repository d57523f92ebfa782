#include "editor/tools/bind_tool.h"

#include <utility>

#include "editor/document/commands.h"
#include "editor/tools/picking.h"
#include "simcore/geometry/figure.h"
#include "simcore/geometry/outline.h"

namespace grouser {
namespace {

Vec3 jointOf(const Appearance& look, int node) {
  return look.world.apply(transformPoint(look.model->chassis.fromModel, look.model->model->origin(node)));
}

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

Vec4f highlightFor(const Chassis& chassis, NodeRole role) {
  if (role.isWheel())
    return {sideColours[indexOf(chassis.wheels[role.index].side)].vector(),
            role.role == Role::RoadWheel ? 0.35F : 0.15F};
  if (role.role == Role::Track) return {sideColours[role.index].vector(), 0.08F};
  if (role.role == Role::Hull) return {rgb(0x7be08f).vector(), 0.1F};
  return {rgb(0xc08cff).vector(), role.role == Role::None ? 0 : role.role == Role::Gun ? 0.3F : 0.12F};
}

}  // namespace

Appearance BindTool::subject() const {
  Appearance look{document_.models().find(document_.level(), document_.selectedAsset())};
  if (!look.model || look.model->chassis.bounds.empty()) return look;
  // Placed by its bounds, so that it keeps still while binding moves the vehicle's origin.
  const Box& bounds = look.model->chassis.bounds;
  look.world.position = -Vec3(bounds.centre().x, bounds.low.y, bounds.centre().z);
  return look;
}

int BindTool::nodeAt(const Pointer& pointer) const {
  const Appearance look = subject();
  if (!look.model) return -1;
  const std::optional<ModelHit> hit = intersect(pointer.ray(), look);
  if (hit && slot_ && (slot_->kind == RigSlot::RoadWheels || slot_->kind == RigSlot::UpperWheels)) {
    // Where one skin is the whole vehicle, its wheels are bones.
    if (std::ranges::all_of(look.model->model->meshes, &Mesh::skinned)) return hit->bone;
    // Wheels often sit behind a skirt or a bogie, which the click passes through.
    const auto isWheel = [&](int node) { return isWheelOn(look, node, slot_->side); };
    return intersect(pointer.ray(), look, isWheel).value_or(*hit).node;
  }
  if (!slot_ || (slot_->kind != RigSlot::Bones && slot_->kind < RigSlot::UpperArm)) return hit ? hit->node : -1;
  int nearest = hit ? hit->bone : -1;
  double least = infinity;
  for (int node = 0; node < std::ssize(look.model->model->nodes); ++node) {
    const Vec3 joint = jointOf(look, node);
    if (!look.model->model->nodes[node].isBone || pointer.pixelsTo(joint) > grabPixels) continue;
    // Seen from the side, the bones of the far track lie behind those of the near one.
    const double cost = pointer.pixelsTo(joint) + (joint.x * signOf(slot_->side) > 0 ? 0 : grabPixels);
    if (cost >= least) continue;
    least = cost;
    nearest = node;
  }
  return nearest;
}

void BindTool::press(const Pointer& pointer) { choose(nodeAt(pointer)); }

void BindTool::move(const Pointer& pointer) {
  hovered_ = nodeAt(pointer);
  viewedSide_ = pointer.camera.eye.x > 0 ? Side::Left : Side::Right;
}

void BindTool::choose(int node) {
  const Appearance look = subject();
  if (!look.model || !slot_ || node < 0) return;
  Rig rig = document_.level().asset(document_.selectedAsset())->rig;
  toggleNode(rig, *look.model->model, *slot_, node);
  setRig(document_, document_.selectedAsset(), rig, "Bind " + slotText(*slot_));
}

bool BindTool::key(ToolKey key) {
  const AssetEntry* asset = document_.level().asset(document_.selectedAsset());
  if (key != ToolKey::Delete) return std::exchange(slot_, {}).has_value();
  if (slot_ && asset) {
    Rig rig = asset->rig;
    clearSlot(rig, *slot_);
    setRig(document_, asset->id, rig, "Unbind " + slotText(*slot_));
  }
  return true;  // Delete never takes the model itself from under this tool.
}

void BindTool::leave() {
  slot_.reset();
  hovered_ = -1;
  viewedSide_ = Side::Left;
}

Frame BindTool::frame() const {
  static const auto floor = std::make_shared<const Terrain>();
  const Appearance look = subject();
  if (!look.model) return Tool::frame();
  const Chassis& chassis = look.model->chassis;
  Instance instance{document_.selectedAsset(), look, std::vector<NodePose>(chassis.roles.size())};
  for (int node = 0; node < std::ssize(chassis.roles); ++node) {
    instance.pose[node].highlight =
        node == hovered_ ? Vec4f(1, 1, 0.6F, 0.4F) : highlightFor(chassis, chassis.roles[node]);
  }
  Scene scene;
  scene.put(std::move(instance));
  Frame frame{.terrain = floor, .groundColours = {rgb(0x70757d)}, .batches = scene.batches()};
  addGuides(frame.lines, look);
  return frame;
}

void BindTool::addGuides(Lines& lines, const Appearance& look) const {
  const Chassis& chassis = look.model->chassis;
  const double length = std::max(chassis.bounds.size().z, chassis.bounds.size().y);
  const Vec3 tip(0, chassis.bounds.size().y + 0.06 * length, 0.12 * length);
  for (const Vec3& tail : {Vec3(0, 0, -0.24), Vec3(0, 0.02, -0.04), Vec3(0, -0.02, -0.04)}) {
    lines.push_back({tip, tip + tail * length, rgb(0x20242b), 3});
  }
  // The far side is drawn thin, so that it does not hide the near one.
  const Side near = slot_ && slot_->kind >= RigSlot::Track ? slot_->side : viewedSide_;

  std::set<int> bound;
  const int chosen = slot_ && slot_->kind == RigSlot::Bones ? slot_->wheel : -1;
  std::array<int, 2> counts{};
  for (const Wheel& wheel : chassis.wheels) {
    const bool isChosen = wheel.road && counts[indexOf(wheel.side)]++ == chosen && wheel.side == slot_->side;
    const bool aside = wheel.side != near;
    const Vec3 face = wheel.hub + leftward * (signOf(wheel.side) * wheel.width / 2);
    addCircle(lines, look.world, face, wheel.radius, isChosen ? Colour() : sideColours[indexOf(wheel.side)],
              aside        ? 0.8F
              : wheel.road ? 3
                           : 1.5F);
    if (wheel.bone < 0) continue;
    bound.insert(wheel.bone);
    // From the top of the rim, so that the line shows even where the bone sits at the hub.
    lines.push_back(
        {look.world.apply(face + upward * wheel.radius), jointOf(look, wheel.bone), boneColour, aside ? 0.8F : 2.5F});
  }
  for (int side = 0; side < 2 && look.model->figure; ++side) {
    const std::optional<Limb>& arm = look.model->figure->arms[side];
    if (!arm) continue;
    bound.insert({arm->upperArm, arm->forearm, arm->hand});
    for (const int end : {arm->upperArm, arm->hand})
      lines.push_back({jointOf(look, arm->forearm), jointOf(look, end), sideColours[side], 4});
    lines.push_back(
        {jointOf(look, arm->hand), jointOf(look, arm->hand) + arm->palm * (0.2 * arm->reach()), boneColour});
  }
  for (int node = 0; node < std::ssize(chassis.roles); ++node) {
    if (!look.model->model->nodes[node].isBone) continue;
    const Vec3 joint = jointOf(look, node);
    const bool aside = joint.x * signOf(near) < 0 && !look.model->figure;
    addDot(lines, joint, bound.contains(node) ? boneColour : rgb(0xc9ced6), node == hovered_ ? 13 : aside ? 3 : 7);
  }
}

std::string BindTool::hint() const {
  const Appearance look = subject();
  if (!look.model) return "Select a model in the outliner to bind it.";
  const bool hovering = hovered_ >= 0 && hovered_ < std::ssize(look.model->model->nodes);
  const std::string under = hovering ? "   [" + look.model->model->nodes[hovered_].name + "]" : "";
  if (!slot_)
    return "Choose a row in the Rig panel, then click its parts. The arrow points forward; Alt+drag orbits." + under;
  return "Click " + slotText(*slot_) + ", here or in the Nodes tree. A second click unbinds; Delete clears the row." +
         under;
}

Box BindTool::focus() const {
  const Appearance look = subject();
  return look.model ? boundsOf(look) : Tool::focus();
}

}  // namespace grouser
