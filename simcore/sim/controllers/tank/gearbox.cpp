#include "simcore/sim/controllers/tank/gearbox.h"

#include "simcore/sim/state/input.h"

namespace grouser {

Gearbox::Gearbox(const RealisticSettings& settings, double topSpeed, double firstPull) : curve_(settings.torqueCurve) {
  if (curve_.empty()) curve_.emplace_back();
  std::ranges::stable_sort(curve_, {}, &TorquePoint::rpm);
  // Power is torque times revs, and may peak between two points.
  double peak = curve_[0].torque * curve_[0].rpm;
  for (std::size_t i = 1; i < curve_.size(); ++i) {
    for (int k = 1; k <= 16; ++k) {
      const Vec2 point =
          glm::mix(Vec2(curve_[i - 1].rpm, curve_[i - 1].torque), Vec2(curve_[i].rpm, curve_[i].torque), k / 16.0);
      peak = std::max(peak, point.x * point.y);
    }
  }
  for (TorquePoint& point : curve_)
    point.torque *= settings.power.value_or(0) * settings.efficiency * curve_.back().rpm / peak;

  const double slowest = std::clamp(curve_[0].torque / firstPull, topSpeed / 1000, topSpeed);
  for (int gear = settings.gears - 1; gear >= 0; --gear) {
    // The steps are wide at the bottom and close at the top, where a tank spends its time.
    speeds_.push_back(topSpeed *
                      std::pow(slowest / topSpeed, std::pow(gear / std::max(settings.gears - 1.0, 1.0), 1.25)));
  }
}

double Gearbox::rpmIn(int gear, double speed) const {
  return std::clamp(curve_.back().rpm * speed / speeds_[gear], curve_.front().rpm, curve_.back().rpm);
}

double Gearbox::pullIn(int gear, double speed) const {
  const double revs = rpmIn(gear, speed);
  const auto above = std::ranges::lower_bound(curve_, revs, {}, &TorquePoint::rpm);
  if (above == curve_.begin()) return above->torque / speeds_[gear];
  const TorquePoint& below = above[-1];
  return glm::mix(below.torque, above->torque, (revs - below.rpm) / (above->rpm - below.rpm)) / speeds_[gear];
}

void Gearbox::shift(double speed, double load, double share) {
  constexpr double pause = 0.35;
  sinceShift_ += stepSeconds;
  const int before = gear_;
  // The gap between the two thresholds keeps a speed near a shift point from changing up and down.
  while (gear_ > 0 && speed < 0.85 * speeds_[gear_ - 1]) --gear_;
  const bool revvedOut = speed > 0.97 * speeds_[gear_] && gear_ + 1 < std::ssize(speeds_);
  // Downhill the speed runs past the gear by itself.
  if (revvedOut &&
      (speed > 1.05 * speeds_[gear_] || (sinceShift_ > pause && 0.95 * share * pullIn(gear_ + 1, speed) > load)))
    ++gear_;
  if (gear_ != before) sinceShift_ = 0;
}

}  // namespace grouser
