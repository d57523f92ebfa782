#include "simcore/view/vehicle_parts.h"

#include <cassert>

namespace grouser {

std::string wheelName(const Chassis& chassis, const Wheel& wheel) {
  const auto before = std::count_if(chassis.wheels.data(), &wheel, [&](const Wheel& other) {
    return other.side == wheel.side && other.road == wheel.road;
  });
  return (wheel.road ? "wheel_" : "upper_wheel_") + choiceName(wheel.side) + '_' + std::to_string(before + 1);
}

std::string boneName(const Chassis& chassis, const Wheel& wheel) {
  return "bone" + wheelName(chassis, wheel).substr(std::string_view("wheel").size());
}

std::string mountName(NodeRole role) {
  assert(role.role == Role::Turret || role.role == Role::Gun);
  return (role.role == Role::Turret ? "turret" : "gun") + (role.index > 0 ? '_' + std::to_string(role.index + 1) : "");
}

std::vector<MovingPart> movingParts(const Instance& vehicle, std::span<const double> mountAngles) {
  const Chassis& chassis = vehicle.look.model->chassis;
  assert(vehicle.wheels.size() == chassis.wheels.size());
  const double scale = vehicle.look.world.scale.x;
  std::vector<MovingPart> parts;
  for (std::size_t i = 0; i < chassis.wheels.size(); ++i) {
    const Wheel& wheel = chassis.wheels[i];
    const Vec3 hub = vehicle.wheels[i].apply(wheel.hub) * scale;
    parts.push_back({wheelName(chassis, wheel), {hub, vehicle.wheels[i].rotation}});
    if (wheel.road) parts.push_back({boneName(chassis, wheel), {hub}});
  }
  const std::vector<TurretAngles> angles = chassis.turretAngles(mountAngles);
  for (int i = 0; i < std::ssize(angles); ++i) {
    const Turret& turret = chassis.turrets[i];
    const Vec3 ring = turret.pivot.value_or(Vec3(0));
    if (turret.pivot)
      parts.push_back({mountName({Role::Turret, i}), {ring * scale, headingRotation(angles[i].traverse)}});
    if (turret.gunPivot)
      parts.push_back({mountName({Role::Gun, i}),
                       {(*turret.gunPivot - ring) * scale, glm::angleAxis(-angles[i].elevation, leftward)}});
  }
  return parts;
}

}  // namespace grouser
