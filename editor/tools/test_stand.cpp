#include "editor/tools/test_stand.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <utility>

#include "simcore/level/geometry/primitives.h"
#include "simcore/level/geometry/track_link.h"
#include "simcore/view/track_links.h"
#include "simcore/view/vehicle_pose.h"

namespace grouser {

void runTestStand(Scene& scene, Instance& vehicle, const std::shared_ptr<const RiggedModel>& link, double seconds) {
  const Chassis& chassis = vehicle.look.model->chassis;
  const auto measured = [](const Wheel& wheel) { return wheel.radius > 0; };
  if (chassis.wheels.empty() || !std::ranges::all_of(chassis.wheels, measured)) return;
  const double length = chassis.bounds.size().z;
  const double travelled = 0.2 * length * seconds;
  // The bumps are cylinders (logs) sunk into the floor. The left and the right one are staggered.
  const double logRadius = chassis.wheels[0].radius;
  const double sunk = 0.55 * logRadius;
  const auto logAt = [&](Side side) {
    return -std::remainder(travelled + (0.7 + 0.35 * indexOf(side)) * length, 1.4 * length);
  };

  poseWheels(vehicle, [&](const Wheel& wheel) {
    const double reach = chassis.beltRadius(wheel) + logRadius;
    const double apart = std::min(std::abs(wheel.hub.z - logAt(wheel.side)), reach);
    const double lift = std::max(std::sqrt(reach * reach - apart * apart) - sunk - wheel.hub.y, 0.0);
    const bool steers = wheel.steers && chassis.kind == RigKind::Wheeled;
    return WheelMotion{wheel.road ? lift : 0, steers ? 0.45 * std::sin(seconds) : 0, travelled};
  });
  vehicle.beltTravel = {travelled, travelled};
  scrollTracks(vehicle, {chassis.tracks[0].uvPerMetre, chassis.tracks[1].uvPerMetre});
  poseTurrets(vehicle, std::array{TurretAngles{1.6 * std::sin(0.6 * seconds), 0.15 * (1 - std::cos(1.3 * seconds))}});

  Instance logs{{vehicle.id.value + 1}, {unitShape(Shape::Cylinder), vehicle.look.world, rgb(0xe8c547)}};
  for (const Side side : bothSides) {
    const Track& track = chassis.tracks[indexOf(side)];
    logs.copies.push_back({.position = {track.x, -sunk - logRadius, logAt(side)},
                           .scale = {1.5 * track.width + logRadius, 2 * logRadius, 2 * logRadius}});
  }
  scene.put(std::move(logs));
  if (chassis.kind != RigKind::Tracked || !chassis.links || !chassis.drivable()) return;
  Instance links{{vehicle.id.value + 2}, {link ? link : builtInLink(), vehicle.look.world}};
  links.copies = layLinks(vehicle, {}, *links.look.model);
  scene.put(std::move(links));
  for (std::size_t node = 0; node < chassis.roles.size(); ++node)
    vehicle.pose[node].hidden = chassis.roles[node].role == Role::Track;
}

}  // namespace grouser
