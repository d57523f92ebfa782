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
  // The mounts are the turret, if there is one, and then the gun.
  const auto angle = [&](std::size_t mount) { return mount < mountAngles.size() ? mountAngles[mount] : 0; };
  const Vec3 ring = chassis.turretPivot.value_or(Vec3(0));
  if (chassis.turretPivot) parts.push_back({"turret", {ring * scale, headingRotation(angle(0))}});
  if (chassis.gunPivot)
    parts.push_back(
        {"gun", {(*chassis.gunPivot - ring) * scale, glm::angleAxis(-angle(chassis.turretPivot ? 1 : 0), leftward)}});
  return parts;
}

}  // namespace grouser
