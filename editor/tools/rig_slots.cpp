#include "editor/tools/rig_slots.h"

#include "importers/rigging/bone_pairing.h"
#include "simcore/level/geometry/chassis.h"

namespace grouser {
namespace {

std::vector<RigWheel>& wheelsOf(Rig& rig, const RigSlot& slot) {
  return rig.side(slot.side).wheels(slot.kind != RigSlot::UpperWheels);
}

bool takeOut(Rig& rig, const RigSlot& slot, const std::string& path) {
  if (Parts* parts = partsOf(rig, slot)) return std::erase(*parts, path) > 0;
  std::size_t removed = 0;
  for (RigWheel& wheel : wheelsOf(rig, slot)) removed += std::erase(wheel.parts, path);
  std::erase_if(wheelsOf(rig, slot),
                [](const RigWheel& wheel) { return wheel.parts.empty() && !(wheel.hub && wheel.radius); });
  return removed > 0;
}

void toggleBone(Rig& rig, const Model& model, const RigSlot& slot, int node) {
  std::vector<RigWheel>& wheels = wheelsOf(rig, slot);
  const std::string& path = model.nodes[node].path;
  const auto holder = std::ranges::find(wheels, path, &RigWheel::bone);
  if (slot.wheel < 0 && holder != wheels.end()) return holder->bone.clear();
  const int index = slot.wheel >= 0 ? slot.wheel : nearestRoadWheel(model, rig, slot.side, node);
  if (index < 0 || index >= std::ssize(wheels)) return;
  if (holder != wheels.end()) holder->bone = wheels[index].bone;
  for (RigWheel& across : rig.side(opposite(slot.side)).roadWheels) {
    if (across.bone == path) across.bone.clear();
  }
  wheels[index].bone = path;
}

/// Adds `node` as a wheel, or merges it into a coaxial wheel on the same side. Keeps the wheels sorted front to back.
void addWheel(Rig& rig, const Model& model, const RigSlot& slot, int node) {
  std::vector<RigWheel>& wheels = wheelsOf(rig, slot);
  wheels.push_back({{}, {model.nodes[node].path}});
  const Chassis chassis = measureChassis(model, rig);
  const auto measured = [&](const RigWheel& wheel) {
    const int first = wheel.parts.empty() ? -1 : model.find(wheel.parts[0]);
    if (wheel.hub && first < 0)
      return Wheel{slot.side, true, transformPoint(chassis.fromModel, *wheel.hub),
                   wheel.radius.value_or(0) * rig.scale};
    return first >= 0 && chassis.roles[first].isWheel() ? chassis.wheels[chassis.roles[first].index] : Wheel();
  };
  const Wheel added = measured(wheels.back());
  const auto sameAxle = std::find_if(wheels.begin(), wheels.end() - 1, [&](const RigWheel& other) {
    const Vec3 offset = measured(other).hub - added.hub;
    return std::hypot(offset.y, offset.z) < 0.2 * measured(other).radius && added.hub.x * measured(other).hub.x > 0;
  });
  if (sameAxle != wheels.end() - 1) {
    sameAxle->parts.push_back(model.nodes[node].path);
    wheels.pop_back();
  }
  std::ranges::stable_sort(wheels, std::greater(), [&](const RigWheel& wheel) { return measured(wheel).hub.z; });
}

}  // namespace

std::string slotText(const RigSlot& slot) {
  constexpr std::array names{"hull",  "turret",       "gun",       "hidden parts", "trailer", "track", "road wheels",
                             "bones", "upper wheels", "upper arm", "forearm",      "hand",    "foot"};
  if (slot.kind == RigSlot::Bones && slot.wheel >= 0) {
    return "the bone of " + choiceName(slot.side) + " road wheel " + std::to_string(slot.wheel + 1);
  }
  if (slot.kind < RigSlot::Hidden && slot.wheel >= 0)
    return std::string(names[slot.kind]) + ' ' + std::to_string(slot.wheel + 2);
  return "the " + (slot.kind >= RigSlot::Track ? choiceName(slot.side) + ' ' : "") + names[slot.kind];
}

std::string fieldOf(const RigSlot& slot) {
  constexpr std::array keys{"hull",  "turret",       "gun",       "hidden",  "trailer", "track", "road_wheels",
                            "bones", "upper_wheels", "upper_arm", "forearm", "hand",    "foot"};
  return (slot.kind >= RigSlot::Track ? choiceName(slot.side) + '.' : "") + keys[slot.kind];
}

Parts* partsOf(Rig& rig, const RigSlot& slot) {
  if ((slot.kind == RigSlot::Turret || slot.kind == RigSlot::Gun) && slot.wheel >= 0) {
    if (slot.wheel >= std::ssize(rig.moreTurrets)) rig.moreTurrets.resize(slot.wheel + 1);
    RigTurret& more = rig.moreTurrets[slot.wheel];
    return slot.kind == RigSlot::Turret ? &more.turret : &more.gun;
  }
  const std::array lists{&rig.hull, &rig.turret, &rig.gun, &rig.hidden, &rig.trailer, &rig.side(slot.side).track};
  return slot.kind <= RigSlot::Track ? lists[slot.kind] : nullptr;
}

std::string* jointOf(Rig& rig, const RigSlot& slot) {
  RigSide& side = rig.side(slot.side);
  const std::array joints{&side.upperArm, &side.forearm, &side.hand, &side.foot};
  return slot.kind >= RigSlot::UpperArm ? joints[slot.kind - RigSlot::UpperArm] : nullptr;
}

void toggleNode(Rig& rig, const Model& model, const RigSlot& slot, int node) {
  // A generated bone, which is not in the model's file and cannot be bound.
  if (node >= std::ssize(model.nodes)) return;
  if (slot.kind == RigSlot::Bones) return toggleBone(rig, model, slot, node);
  const std::string& path = model.nodes[node].path;
  if (std::string* joint = jointOf(rig, slot)) return void(*joint = *joint == path ? "" : path);
  if (takeOut(rig, slot, path)) return;
  for (const Side side : bothSides) {
    for (int kind = RigSlot::Hull; kind <= RigSlot::UpperWheels; ++kind)
      takeOut(rig, {static_cast<RigSlot::Kind>(kind), side}, path);
  }
  for (RigTurret& more : rig.moreTurrets) {
    std::erase(more.turret, path);
    std::erase(more.gun, path);
  }
  if (slot.kind >= RigSlot::Track && rig.kind == RigKind::None) rig.kind = RigKind::Tracked;
  if (Parts* parts = partsOf(rig, slot)) {
    parts->push_back(path);
  } else {
    addWheel(rig, model, slot, node);
  }
  if (slot.kind == RigSlot::Track || slot.kind == RigSlot::RoadWheels) pairBones(model, rig, slot.side);
}

void clearSlot(Rig& rig, const RigSlot& slot) {
  if (std::string* joint = jointOf(rig, slot)) return joint->clear();
  if (Parts* parts = partsOf(rig, slot)) return parts->clear();
  std::vector<RigWheel>& wheels = wheelsOf(rig, slot);
  for (int i = static_cast<int>(wheels.size()) - 1; i >= 0; --i) {
    if (slot.wheel >= 0 && slot.wheel != i) continue;
    if (slot.kind == RigSlot::Bones) {
      wheels[i].bone.clear();
    } else {
      wheels.erase(wheels.begin() + i);
    }
  }
}

}  // namespace grouser
