#include "simcore/vehicle/powertrain.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace grouser {
namespace {

/// Under full throttle, a clutch or a converter slips until the engine is at this share of its highest revs.
constexpr double launchShare = 0.34;
/// It changes down once the lower gear would be at this share of its own shift point, so that it does not hunt.
constexpr double shiftHysteresis = 0.876;
constexpr double secondsBetweenShifts = 0.35;
/// After the driver lifts off, the shift points take this long to come down.
constexpr double demandSeconds = 3;
/// An electric motor's highest revs, which only its instruments show.
constexpr double electricRpm = 12000;

double radiansPerSecond(double rpm) { return rpm * pi / 30; }

}  // namespace

double peakOfTorqueTimesRpm(std::vector<TorqueSample> curve) {
  constexpr int samples = 16;
  std::ranges::stable_sort(curve, {}, &TorqueSample::rpm);
  double peak = curve[0].torque * curve[0].rpm;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    for (int k = 1; k <= samples; ++k) {
      const Vec2 point = glm::mix(Vec2(curve[i - 1].rpm, curve[i - 1].torque), Vec2(curve[i].rpm, curve[i].torque),
                                  static_cast<double>(k) / samples);
      peak = std::max(peak, point.x * point.y);
    }
  }
  return peak;
}

double speedThatPowerAllows(double power, const Vec3& resistance) {
  // The power that is needed grows with the speed, so bisection finds it.
  Vec2 range(0, 300);
  for (int i = 0; i < 24; ++i) {
    const double speed = (range.x + range.y) / 2;
    range[speed * glm::dot(resistance, Vec3(1, speed, speed * speed)) > power] = speed;
  }
  return range.y;
}

Powertrain::Powertrain(const PowertrainSpec& spec)
    : spec_(&spec), curve_(spec.torqueCurve), speeds_(spec.gearSpeeds), highestRpm_(electricRpm) {
  assert(spec.gears > 0 && spec.topSpeed > 0 && spec.stallRatio >= 1 && std::ranges::is_sorted(speeds_));
  if (isElectric()) {
    speeds_ = {spec.topSpeed};
    return;
  }
  std::ranges::stable_sort(curve_, {}, &TorqueSample::rpm);
  highestRpm_ = curve_.back().rpm;
  launchRpm_ = std::max(curve_.front().rpm, launchShare * highestRpm_);
  const double scale = spec.power * highestRpm_ / peakOfTorqueTimesRpm(curve_);
  for (TorqueSample& point : curve_) peakTorque_ = std::max(peakTorque_, point.torque *= scale);
  if (!speeds_.empty()) return;
  const double slowest = std::clamp(torqueAt(launchRpm_) * spec.stallRatio / std::max(spec.firstPull, 1e-9),
                                    spec.topSpeed / 1000, spec.topSpeed);
  const int count = slowest < spec.topSpeed ? spec.gears : 1;
  // The steps are wide at the bottom and close at the top, where a vehicle spends its time.
  for (int gear = count - 1; gear >= 0; --gear)
    speeds_.push_back(spec.topSpeed *
                      std::pow(slowest / spec.topSpeed, std::pow(gear / std::max(count - 1.0, 1.0), 1.25)));
}

double Powertrain::torqueAt(double rpm) const {
  const auto above = std::ranges::lower_bound(curve_, std::min(rpm, highestRpm_), {}, &TorqueSample::rpm);
  if (above == curve_.begin()) return above->torque;
  const TorqueSample& below = above[-1];
  return glm::mix(below.torque, above->torque, (std::min(rpm, highestRpm_) - below.rpm) / (above->rpm - below.rpm));
}

double Powertrain::rpm(const PowertrainState& state, double speed) const {
  const double geared = highestRpm_ * speed / speeds_[state.gear];
  if (isElectric()) return geared;
  return std::clamp(geared, std::min(glm::mix(curve_.front().rpm, launchRpm_, state.throttle), highestRpm_),
                    highestRpm_);
}

/// Below the launch revs, a converter multiplies the torque by a ratio that falls in a line from the stall ratio to 1.
/// That ratio times the ratio of the speeds is its efficiency, and so is kept below 1.
double Powertrain::pull(int gear, double speed) const {
  assert(gear >= 0 && gear < gears());
  if (isElectric()) return std::min(spec_->firstPull, spec_->power / std::max(speed, 1e-3));
  const double geared = highestRpm_ * speed / speeds_[gear];
  if (geared >= launchRpm_) return torqueAt(geared) / speeds_[gear];
  const double speedRatio = geared / launchRpm_;
  const double torqueRatio = std::min(glm::mix(spec_->stallRatio, 1.0, speedRatio), 1 / std::max(speedRatio, 1e-3));
  return torqueAt(launchRpm_) * torqueRatio / speeds_[gear];
}

/// An engine's friction grows in step with its revs, and it is disengaged at idle. A motor brakes by regenerating.
double Powertrain::drag(int gear, double speed) const {
  if (isElectric()) return spec_->engineBraking * pull(gear, speed);
  const double share = speed / speeds_[gear];
  return share * highestRpm_ > curve_.front().rpm ? spec_->engineBraking * peakTorque_ * share / speeds_[gear] : 0;
}

double Powertrain::rotatingMass(const PowertrainState& state, double speed) const {
  const double ratio = radiansPerSecond(highestRpm_) / speeds_[state.gear];
  const bool engaged = highestRpm_ * speed >= launchRpm_ * speeds_[state.gear] && !isShifting(state);
  return engaged ? spec_->inertia * ratio * ratio : 0;
}

/// It changes up only into a gear that can carry the load, and so does not hunt on a hill.
int Powertrain::automaticGear(const PowertrainState& state, const PowertrainRequest& request) const {
  const double shiftPoint =
      glm::mix(std::min(spec_->lightShift, spec_->fullShift), spec_->fullShift, state.demand * state.demand);
  int gear = state.gear;
  if (isShifting(state)) return gear;
  // The pause of a shift costs speed, and in a low gear that can be most of it. Changing back down would hunt for ever.
  if (request.speed < state.regaining && request.share * pull(gear, request.speed) > request.load) return gear;
  while (gear > 0 && request.speed < shiftHysteresis * shiftPoint * speeds_[gear - 1]) --gear;
  if (gear + 1 == gears() || request.speed <= shiftPoint * speeds_[gear]) return gear;
  const bool overrunning = request.speed > 1.05 * speeds_[gear];  // As it does downhill.
  const bool carries = 0.92 * request.share * pull(gear + 1, request.speed) > request.load;
  return overrunning || (carries && state.sinceShift > secondsBetweenShifts) ? gear + 1 : gear;
}

void Powertrain::update(PowertrainState& state, const PowertrainRequest& request, double seconds) const {
  const double opening = seconds / std::max(spec_->response, seconds);
  state.throttle = request.throttle == 0 ? 0 : moveToward(state.throttle, request.throttle, opening);
  state.demand = std::max(request.throttle, state.demand - seconds / demandSeconds);
  state.sinceShift += seconds;
  const int moved = std::exchange(state.lever, request.shift) == request.shift ? 0 : request.shift;
  const int asked = std::clamp(state.gear + moved, 0, gears() - 1);
  // A manual gearbox refuses a gear that would turn the engine too fast.
  const int manual = moved < 0 && request.speed > speeds_[asked] ? state.gear : asked;
  const int gear = spec_->manual && !request.automatic ? manual : automaticGear(state, request);
  if (request.throttle == 0 || (!isShifting(state) && request.speed >= state.regaining)) state.regaining = 0;
  if (gear == state.gear) return;
  state.regaining = gear > state.gear ? request.speed : 0;
  state.gear = gear;
  state.sinceShift = 0;
}

}  // namespace grouser
