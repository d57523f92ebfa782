#include "simcore/vehicle/steering.h"

#include "simcore/vehicle/tyre.h"

namespace grouser {

SteeringGeometry::SteeringGeometry(std::span<const WheelSpec> wheels) {
  constexpr double asphaltGrip = 0.9;
  double count = 0;
  std::array<double, 2> compliance{};  // Of the wheels that do not steer, and of those that do.
  for (const WheelSpec& wheel : wheels) {
    if (wheel.isLandingLeg) continue;
    if (!wheel.steers) pivot += (wheel.hub.z - pivot) / ++count;
    if (wheel.tyre) compliance[wheel.steers] = corneringCompliance(*wheel.tyre, asphaltGrip);
    if (wheel.tyre) (wheel.steers ? slipAngle : fixedSlipAngle) = wheel.tyre->slipAngle;
  }
  meanCompliance = (compliance[0] + compliance[1]) / 2;
  understeer = count > 0 ? compliance[1] - compliance[0] : 0;
  for (const WheelSpec& wheel : wheels) {
    if (!wheel.isLandingLeg) wheelbase = std::max(wheelbase, std::abs(wheel.hub.z - pivot) * (wheel.steers ? 1 : 0.5));
  }
}

/// Every axle points at the centre of the turn, which lies R = wheelbase / tan δ beside the pivot. A wheel at x, and z
/// ahead of the pivot, then turns by atan(z / (R − x)).
void SteeringGeometry::turnWheels(double angle, RunningGear& gear) const {
  const float across = std::sin(static_cast<float>(angle));
  const float along = std::cos(static_cast<float>(angle)) * static_cast<float>(wheelbase);
  for (std::size_t i = 0; i < gear.wheels.size(); ++i) {
    const WheelSpec& wheel = gear.spec().wheels[i];
    if (!wheel.steers && wheel.toe == 0) continue;
    Vec2f heading(along - across * static_cast<float>(wheel.hub.x), across * static_cast<float>(wheel.hub.z - pivot));
    if (!wheel.steers) heading = {1, 0};
    // A toe is small, so its tangent is its angle.
    heading += Vec2f(-heading.y, heading.x) * static_cast<float>(wheel.toe);
    gear.wheels[i].heading = heading / std::max(glm::length(heading), 1e-20F);
  }
}

}  // namespace grouser
