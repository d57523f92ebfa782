#include "simcore/vehicle/gearbox.h"

#include <cassert>

#include "simcore/core/math.h"

namespace grouser {

Gearbox::Gearbox(const RealisticDrivelineSpec& spec, double firstPull) : curve_(spec.torqueCurve) {
  assert(!curve_.empty() && spec.gears > 0);
  const double topSpeed = std::max(spec.topSpeed, spec.reverseSpeed);
  std::ranges::stable_sort(curve_, {}, &TorqueSample::rpm);
  // Power is torque times revs, and may peak between two points.
  double peak = curve_[0].torque * curve_[0].rpm;
  for (std::size_t i = 1; i < curve_.size(); ++i) {
    for (int k = 1; k <= 16; ++k) {
      const Vec2 point =
          glm::mix(Vec2(curve_[i - 1].rpm, curve_[i - 1].torque), Vec2(curve_[i].rpm, curve_[i].torque), k / 16.0);
      peak = std::max(peak, point.x * point.y);
    }
  }
  for (TorqueSample& point : curve_) point.torque *= spec.power * spec.efficiency * curve_.back().rpm / peak;

  const double slowest = std::clamp(curve_[0].torque / firstPull, topSpeed / 1000, topSpeed);
  for (int gear = spec.gears - 1; gear >= 0; --gear) {
    // The steps are wide at the bottom and close at the top, where a tank spends its time.
    speeds_.push_back(topSpeed * std::pow(slowest / topSpeed, std::pow(gear / std::max(spec.gears - 1.0, 1.0), 1.25)));
  }
}

double Gearbox::rpm(int gear, double speed) const {
  return std::clamp(curve_.back().rpm * speed / speeds_[gear], curve_.front().rpm, curve_.back().rpm);
}

double Gearbox::pull(int gear, double speed) const {
  assert(gear >= 0 && gear < std::ssize(speeds_));
  const double revs = rpm(gear, speed);
  const auto above = std::ranges::lower_bound(curve_, revs, {}, &TorqueSample::rpm);
  if (above == curve_.begin()) return above->torque / speeds_[gear];
  const TorqueSample& below = above[-1];
  return glm::mix(below.torque, above->torque, (revs - below.rpm) / (above->rpm - below.rpm)) / speeds_[gear];
}

void Gearbox::shift(GearboxState& state, double speed, double load, double share, double seconds) const {
  constexpr double secondsBetweenShifts = 0.35;
  int& gear = state.gear;
  state.sinceShift += seconds;
  const int before = gear;
  // The gap between the two thresholds is hysteresis: a speed near a shift point must not change up and down.
  while (gear > 0 && speed < 0.85 * speeds_[gear - 1]) --gear;
  const bool revvedOut = speed > 0.97 * speeds_[gear] && gear + 1 < std::ssize(speeds_);
  const bool overrunning = speed > 1.05 * speeds_[gear];  // As it does downhill.
  if (revvedOut &&
      (overrunning || (state.sinceShift > secondsBetweenShifts && 0.95 * share * pull(gear + 1, speed) > load)))
    ++gear;
  if (gear != before) state.sinceShift = 0;
}

}  // namespace grouser
