#include "simcore/controllers/vehicle_pose.h"

namespace grouser {

Mat4 turnAbout(const Vec3& point, const Quat& rotation) {
  return Transform{point - rotation * point, rotation}.matrix();
}

void poseRunningGear(Instance& instance, const RunningGear& gear) {
  const RiggedModel& model = *instance.look.model;
  const double scale = instance.look.world.scale.x;
  const Chassis& chassis = model.chassis;
  const auto travelled = [&](int spinner) { return gear.solver.spinners[spinner].travelled / scale; };
  std::vector<NodePose>& pose = instance.pose;
  pose.assign(chassis.roles.size(), {});
  std::vector<bool> isLifted(pose.size());
  instance.wheels.clear();
  int road = 0;
  for (const Wheel& wheel : chassis.wheels) {
    const WheelState state = wheel.road ? gear.wheels()[road++] : WheelState();
    const int spinner = gear.spec().belted ? indexOf(wheel.side) : std::max(road - 1, 0);
    const double angle = wheel.road || gear.spec().belted ? travelled(spinner) / wheel.radius : 0;
    const Transform lift{upward * (state.lift / scale)};
    const Quat turn = headingRotation(state.steer) * glm::angleAxis(angle, leftward);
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
      pose[node].motion = instance.wheels[role.index].matrix();
    } else if (parent >= 0 && role == chassis.roles[parent]) {
      pose[node].motion = pose[parent].motion;
    }
  }
}

}  // namespace grouser
