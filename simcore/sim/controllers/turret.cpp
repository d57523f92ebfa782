#include "simcore/sim/controllers/turret.h"

#include "simcore/sim/state/input.h"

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

}  // namespace grouser
