#include "editor/tools/rig_guides.h"

#include <algorithm>
#include <array>
#include <optional>
#include <set>

#include "simcore/level/geometry/humanoid_rig.h"

namespace grouser {

Vec3 jointOf(const Appearance& look, int node) {
  return look.world.apply(transformPoint(look.model->chassis.fromModel, look.model->model->origin(node)));
}

Vec4f highlightFor(const Chassis& chassis, NodeRole role) {
  if (role.isWheel())
    return {sideColours[indexOf(chassis.wheels[role.index].side)].vector(),
            role.role == Role::RoadWheel ? 0.65F : 0.3F};
  if (role.role == Role::Track) return {rgb(0x2b2f3a).vector(), 0.5F};
  if (role.role == Role::Hull) return {rgb(0x7be08f).vector(), 0.25F};
  if (role.role == Role::Gun) return {rgb(0xff5a78).vector(), 0.55F};
  return {rgb(0xc08cff).vector(), role.role == Role::Turret ? 0.5F : 0};
}

void addRigGuides(Lines& lines, const Appearance& look, const std::optional<RigSlot>& slot, Side viewed, int hovered) {
  const Chassis& chassis = look.model->chassis;
  const double length = std::max(chassis.bounds.size().z, chassis.bounds.size().y);
  const Vec3 tip(0, chassis.bounds.size().y + 0.06 * length, 0.12 * length);
  for (const Vec3& tail : {Vec3(0, 0, -0.24), Vec3(0, 0.02, -0.04), Vec3(0, -0.02, -0.04)}) {
    lines.push_back({tip, tip + tail * length, rgb(0x20242b), 3});
  }
  // The far side is drawn thin, so that it does not hide the near one.
  const Side near = slot && slot->kind >= RigSlot::Track ? slot->side : viewed;

  std::set<int> bound;
  const int chosen = slot && slot->kind == RigSlot::Bones ? slot->wheel : -1;
  std::array<int, 2> counts{};
  for (const Wheel& wheel : chassis.wheels) {
    const bool isChosen = wheel.road && counts[indexOf(wheel.side)]++ == chosen && wheel.side == slot->side;
    const bool aside = wheel.side != near;
    const Vec3 face = wheel.hub + leftward * (signOf(wheel.side) * wheel.width / 2);
    addCircle(lines, look.world, face, wheel.radius, isChosen ? Colour() : sideColours[indexOf(wheel.side)],
              aside        ? 0.8F
              : wheel.road ? 3
                           : 1.5F);
    if (wheel.bone < 0) continue;
    bound.insert(wheel.bone);
    // Start the line at the top of the rim, so that it has a length even if the bone is at the hub.
    lines.push_back(
        {look.world.apply(face + upward * wheel.radius), jointOf(look, wheel.bone), boneColour, aside ? 0.8F : 2.5F});
  }
  for (int side = 0; side < 2 && look.model->humanoid; ++side) {
    const std::optional<Limb>& arm = look.model->humanoid->arms[side];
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
    const bool aside = joint.x * signOf(near) < 0 && !look.model->humanoid;
    const int parent = look.model->model->nodes[node].parent;
    if (parent >= 0 && look.model->model->nodes[parent].isBone)
      lines.push_back({joint, jointOf(look, parent), rgb(0xc9ced6), aside ? 0.8F : 1.5F});
    addDot(lines, joint, bound.contains(node) ? boneColour : rgb(0xc9ced6), node == hovered ? 13 : aside ? 3 : 7);
  }
}

}  // namespace grouser
