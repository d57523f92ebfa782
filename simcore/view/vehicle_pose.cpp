#include "simcore/view/vehicle_pose.h"

namespace grouser {

void scrollTracks(Instance& instance, const std::array<Vec2, 2>& uvPerMetre) {
  // Wrap the UV shift to keep float precision. With a period of 100, a tiling with two decimals shows no jump.
  constexpr double period = 100;
  const std::vector<NodeRole>& roles = instance.look.model->chassis.roles;
  for (std::size_t node = 0; node < roles.size(); ++node) {
    // Shift toward the UVs that lay ahead, so that the bottom run's pattern stays still on the ground.
    const auto [role, side] = roles[node];
    if (role == Role::Track)
      instance.pose[node].uvShift = glm::mod(uvPerMetre[side] * instance.beltTravel[side], period);
  }
}

void poseWheels(Instance& instance, const std::function<WheelMotion(const Wheel&)>& motionOf) {
  const RiggedModel& model = *instance.look.model;
  const Chassis& chassis = model.chassis;
  std::vector<NodePose>& pose = instance.pose;
  pose.assign(chassis.roles.size(), {});
  std::vector<bool> isLifted(pose.size());
  instance.wheels.clear();
  for (const Wheel& wheel : chassis.wheels) {
    const WheelMotion motion = motionOf(wheel);
    const Transform lift{upward * motion.lift};
    const Quat turn = headingRotation(motion.steer) * glm::angleAxis(motion.travelled / wheel.radius, leftward);
    instance.wheels.push_back(lift * Transform{wheel.hub - turn * wheel.hub, turn});
    if (wheel.bone < 0) continue;
    pose[wheel.bone].motion = lift.matrix();
    isLifted[wheel.bone] = true;
  }
  for (std::size_t node = 0; node < pose.size(); ++node) {
    const NodeRole role = chassis.roles[node];
    const int parent = model.model->nodes[node].parent;
    if (isLifted[node]) continue;
    if (role.isWheel()) {
      const Wheel& wheel = chassis.wheels[role.index];
      pose[node].motion =
          (instance.wheels[role.index] * Transform{wheel.hub - wheel.straighten * wheel.hub, wheel.straighten})
              .matrix();
    } else if (parent >= 0 && role == chassis.roles[parent]) {
      pose[node].motion = pose[parent].motion;
    }
  }
}

void poseTurrets(Instance& instance, std::span<const TurretAngles> angles) {
  const Chassis& chassis = instance.look.model->chassis;
  for (int i = 0; i < std::ssize(chassis.turrets); ++i) {
    const Turret& own = chassis.turrets[i];
    const auto [traverse, elevation] =
        angles.empty() ? TurretAngles() : angles[std::min<std::size_t>(i, angles.size() - 1)];
    const Vec3 ring = own.pivot.value_or(Vec3(0));
    const Mat4 turret = turnAbout(ring, headingRotation(traverse - own.turn));
    const Mat4 gun = turnAbout(ring, headingRotation(traverse)) *
                     turnAbout(own.gunPivot.value_or(Vec3(0)), glm::angleAxis(-elevation, leftward)) *
                     turnAbout(ring, headingRotation(-own.turn));
    for (std::size_t node = 0; node < instance.pose.size(); ++node) {
      if (chassis.roles[node] == NodeRole{Role::Turret, i}) instance.pose[node].motion = turret;
      if (chassis.roles[node] == NodeRole{Role::Gun, i}) instance.pose[node].motion = gun;
    }
  }
}

}  // namespace grouser
