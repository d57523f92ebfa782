#include "simcore/controllers/vehicle_pose.h"

namespace grouser {

Mat4 turnAbout(const Vec3& point, const Quat& rotation) {
  return Transform{point - rotation * point, rotation}.matrix();
}

std::vector<NodePose> poseRunningGear(const RiggedModel& model, double scale, const RunningGear& gear) {
  const Chassis& chassis = model.chassis;
  const auto travelled = [&](int spinner) { return gear.solver.spinners[spinner].travelled / scale; };
  std::vector<NodePose> pose(chassis.roles.size());
  std::vector<bool> isLifted(pose.size());
  std::vector<Mat4f> wheelMotions;
  wheelMotions.reserve(chassis.wheels.size());
  int road = 0;
  for (const Wheel& wheel : chassis.wheels) {
    const WheelState state = wheel.road ? gear.wheels()[road++] : WheelState();
    const int spinner = gear.spec().belted ? indexOf(wheel.side) : std::max(road - 1, 0);
    const double angle = wheel.road || gear.spec().belted ? travelled(spinner) / wheel.radius : 0;
    const Mat4 lift = Transform{upward * (state.lift / scale)}.matrix();
    wheelMotions.emplace_back(lift *
                              turnAbout(wheel.hub, headingRotation(state.steer) * glm::angleAxis(angle, leftward)));
    if (wheel.bone < 0) continue;
    pose[wheel.bone].motion = lift;
    isLifted[wheel.bone] = true;
  }
  for (std::size_t node = 0; node < pose.size(); ++node) {
    const NodeRole role = chassis.roles[node];
    const int parent = model.model->nodes[node].parent;
    if (isLifted[node]) continue;
    if (role.isWheel()) {
      pose[node].motion = wheelMotions[role.index];
    } else if (parent >= 0 && role == chassis.roles[parent]) {
      pose[node].motion = pose[parent].motion;
    }
  }
  return pose;
}

}  // namespace grouser
