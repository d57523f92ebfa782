#include "simcore/controllers/turret.h"

#include "simcore/controllers/vehicle_pose.h"
#include "simcore/frame/input.h"

namespace grouser {

void Turret::follow(const TurretSettings& settings, const Chassis& chassis, const Vec3& aim) {
  Vec3 trunnion = chassis.gunPivot.value_or(Vec3(0));
  double range = glm::length(flat(aim - trunnion));
  if (chassis.turretPivot) {
    // A gun that is set to one side points at the aim when the turret points a little to the other.
    const Vec3 toAim = flat(aim - *chassis.turretPivot);
    trunnion -= flat(chassis.gunPivot ? *chassis.turretPivot : Vec3(0));
    const double aside = std::asin(std::clamp(trunnion.x / std::max(glm::length(toAim), 1e-9), -1.0, 1.0));
    range = glm::length(toAim) * std::cos(aside) - trunnion.z;
    const double limit = glm::radians(settings.traverseLimit);
    const double wanted = wrapAngle(headingOf(toAim) - aside);
    const double target =
        settings.traverseLimit < 180 ? std::clamp(wanted, -limit, limit) : traverse + wrapAngle(wanted - traverse);
    traverse = wrapAngle(moveToward(traverse, target, glm::radians(settings.traverseRate) * stepSeconds));
  }
  const double rise = std::clamp(std::atan2(aim.y - trunnion.y, std::max(range, 0.0)),
                                 -glm::radians(settings.depressionLimit), glm::radians(settings.elevationLimit));
  elevation = moveToward(elevation, rise, glm::radians(settings.elevationRate) * stepSeconds);
}

Ray Turret::barrel(const Chassis& chassis) const {
  const Vec3 pivot = chassis.gunPivot.value_or(upward * chassis.bounds.high.y);
  const Vec3 trunnion =
      transformPoint(turnAbout(chassis.turretPivot.value_or(Vec3(0)), headingRotation(traverse)), pivot);
  const Vec3 direction = headingRotation(traverse) * glm::angleAxis(-elevation, leftward) * forward;
  return {trunnion + direction * (chassis.bounds.high.z - pivot.z), direction};
}

void Turret::pose(const Chassis& chassis, std::vector<NodePose>& nodes) const {
  const Vec3 ring = chassis.turretPivot.value_or(Vec3(0));
  const Mat4 turret = turnAbout(ring, headingRotation(traverse - chassis.turretTurn));
  const Mat4 gun = turnAbout(ring, headingRotation(traverse)) *
                   turnAbout(chassis.gunPivot.value_or(Vec3(0)), glm::angleAxis(-elevation, leftward)) *
                   turnAbout(ring, headingRotation(-chassis.turretTurn));
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (chassis.roles[node].role == Role::Turret) nodes[node].motion = turret;
    if (chassis.roles[node].role == Role::Gun) nodes[node].motion = gun;
  }
}

}  // namespace grouser
