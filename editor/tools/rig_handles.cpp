#include "editor/tools/rig_handles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "editor/tools/picking.h"
#include "simcore/level/geometry/pieces.h"

namespace grouser {

namespace {

Vec3 faceOf(const Wheel& wheel) { return wheel.hub + leftward * (signOf(wheel.side) * wheel.width / 2); }

std::vector<RigDrag> handlesOf(const Chassis& chassis, Side side) {
  std::vector<RigDrag> handles;
  for (const Wheel& wheel : chassis.wheels) {
    if (wheel.side != side) continue;
    handles.push_back({RigDrag::Hub, faceOf(wheel), wheel});
    handles.push_back({RigDrag::Rim, faceOf(wheel) + upward * wheel.radius, wheel});
  }
  if (chassis.turrets[0].pivot)
    handles.push_back({RigDrag::TurretPivot, *chassis.turrets[0].pivot, {.hub = *chassis.turrets[0].pivot}});
  if (chassis.turrets[0].gunPivot) {
    const Vec3 ring = chassis.turrets[0].pivot.value_or(Vec3(0));
    const Vec3 asModelled = ring + headingRotation(chassis.turrets[0].turn) * (*chassis.turrets[0].gunPivot - ring);
    handles.push_back({RigDrag::GunPivot, asModelled, {.hub = asModelled}});
  }
  return handles;
}

/// Splits a wheel off `node` as a new rig piece. Tries whole mesh islands in the wheel's box first, then a cylindrical
/// cut. If neither captures a triangle, returns a wheel with a hub and a radius but no parts.
RigWheel cutWheel(Rig& rig, const RiggedModel& rigged, const Wheel& wheel, int node) {
  const Mat4 toModel = glm::inverse(rigged.chassis.fromModel);
  const double outward = wheel.hub.x < 0 ? -1 : 1;
  Box box;
  box.add(wheel.hub + Vec3(outward * 0.4, 1, 1) * wheel.radius);
  box.add(wheel.hub - Vec3(outward * std::min(1.5, 0.8 * std::abs(wheel.hub.x) / wheel.radius), 1, 1) * wheel.radius);
  for (const bool cut : {false, true}) {
    RigPiece& piece = rig.pieces.emplace_back(
        pieceAround(rig, "wheel", rigged.parted->nodes[node].path, box.transformed(toModel), 0));
    piece.cut = cut;
    if (cut) piece.radius = wheel.radius / rig.scale;
    const Model parted = splitPieces(*rigged.source, rig);
    if (parted.hasMesh(parted.find(piece.path()))) return {{}, {piece.path()}};
    rig.pieces.pop_back();
  }
  return {{}, {}, {}, transformPoint(toModel, wheel.hub), wheel.radius / rig.scale};
}

}  // namespace

void RigDrag::follow(const Appearance& look, const Pointer& pointer) {
  moved = moved || glm::distance(pointer.pixel, pressedAt) > dragThresholdPixels;
  // Drag in the axis-aligned plane that faces the camera most directly.
  const Vec3 sight = glm::abs(pointer.camera.axes()[2]);
  const int across = sight.x >= std::max(sight.y, sight.z) ? 0 : sight.y > sight.z ? 1 : 2;
  const Ray ray{look.world.unapply(pointer.ray().origin), pointer.ray().direction};
  const double distance = (handle[across] - ray.origin[across]) / ray.direction[across];
  if (!moved || !(distance > 0 && distance < 1e6)) return;
  const Vec3 point = ray.at(distance);
  if (kind == Rim || kind == NewWheel) {
    wheel.radius = std::max(std::hypot(point.y - wheel.hub.y, point.z - wheel.hub.z), 1e-3);
  } else {
    wheel.hub += point - faceOf(wheel);
  }
}

void RigDrag::draw(Lines& lines, const Appearance& look) const {
  addDot(lines, look.world.apply(faceOf(wheel)), Colour(), 12);
  if (wheel.radius > 0) addCircle(lines, look.world, faceOf(wheel), wheel.radius, Colour(), 3);
}

Rig RigDrag::appliedTo(Rig rig, const RiggedModel& rigged) const {
  const Vec3 point = transformPoint(glm::inverse(rigged.chassis.fromModel), wheel.hub);
  std::vector<RigWheel>& wheels = rig.side(wheel.side).wheels(wheel.road);
  if (kind == TurretPivot) rig.turretPivot = point;
  if (kind == GunPivot) rig.gunPivot = point;
  if (kind == Hub && wheel.entry < std::ssize(wheels)) wheels[wheel.entry].hub = point;
  if (kind == Rim && wheel.entry < std::ssize(wheels)) wheels[wheel.entry].radius = wheel.radius / rig.scale;
  if (kind != NewWheel) return rig;
  const auto ahead = std::ranges::count_if(rigged.chassis.wheels, [&](const Wheel& other) {
    return other.side == wheel.side && other.road == wheel.road && other.hub.z > wheel.hub.z;
  });
  wheels.insert(wheels.begin() + ahead, cutWheel(rig, rigged, wheel, node));
  if (rig.kind == RigKind::None) rig.kind = RigKind::Tracked;
  return rig;
}

std::string RigDrag::label() const {
  return std::array{"Move hub", "Change radius", "Move the turret's pivot", "Move the gun's pivot",
                    "Cut out a wheel"}[kind];
}

void addHandles(Lines& lines, const Appearance& look, Side side) {
  for (const RigDrag& drag : handlesOf(look.model->chassis, side)) {
    const float pixels = drag.kind == RigDrag::Rim ? 6 : 9;
    addDot(lines, look.world.apply(drag.handle), rgb(0x20242b), pixels + 3);
    addDot(lines, look.world.apply(drag.handle), Colour(), pixels);
  }
}

std::optional<RigDrag> grabHandle(const Appearance& look, const Pointer& pointer, Side side) {
  std::vector<RigDrag> handles = handlesOf(look.model->chassis, side);
  const auto pixelsTo = [&](const RigDrag& drag) { return pointer.pixelsTo(look.world.apply(drag.handle)); };
  const auto nearest = std::ranges::min_element(handles, {}, pixelsTo);
  if (nearest == handles.end() || pixelsTo(*nearest) > grabPixels) return {};
  nearest->pressedAt = pointer.pixel;
  return *nearest;
}

std::optional<RigDrag> beginWheel(const Appearance& look, const Pointer& pointer, const RigSlot& slot) {
  const std::optional<ModelHit> hit = intersect(pointer.ray(), look);
  if (!hit) return {};
  const Vec3 hub = look.world.unapply(pointer.ray().at(hit->distance));
  return RigDrag{RigDrag::NewWheel, hub, {slot.side, slot.kind == RigSlot::RoadWheels, hub}, hit->node, pointer.pixel};
}

}  // namespace grouser
