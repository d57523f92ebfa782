#include "simcore/controllers/vehicle_pose.h"

namespace grouser {

Mat4 turnAbout(const Vec3& point, const Quat& rotation) {
  return Transform{point - rotation * point, rotation}.matrix();
}

void scrollTracks(Instance& instance, const std::array<Vec2, 2>& uvPerMetre) {
  // It wraps to keep its precision, after enough repeats that a tiling of two decimals shows no jump.
  constexpr double period = 100;
  const std::vector<NodeRole>& roles = instance.look.model->chassis.roles;
  for (std::size_t node = 0; node < roles.size(); ++node) {
    // The bottom run shows what lay ahead of it, so its pattern keeps still on the ground.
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

}  // namespace grouser
