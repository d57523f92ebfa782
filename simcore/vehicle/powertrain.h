// An engine behind a clutch or a torque converter and a gearbox, or an electric motor.
#pragma once

#include <vector>

#include "simcore/vehicle/driveline_spec.h"

namespace grouser {

struct PowertrainState {
  int gear = 0;           ///< From 0.
  double sinceShift = 9;  ///< In seconds.
  double throttle = 0;    ///< From 0 to 1. It follows the driver's with a delay.
  double demand = 0;      ///< The recent peak of the driver's throttle, which chooses the shift points.
  double regaining = 0;   ///< The speed at which it last changed up, until it has that speed again.
  int lever = 0;          ///< The last step's `PowertrainRequest::shift`.
};

struct PowertrainRequest {
  double throttle = 0;  ///< From 0 to 1.
  double speed = 0;
  double load = 0;         ///< The force that would hold the speed, or infinity while the treads spin.
  double share = 1;        ///< How much of the pull may go to that load.
  int shift = 0;           ///< While a manual gearbox's lever is held, 1 for up or -1 for down.
  bool automatic = false;  ///< The driver leaves even a manual gearbox to shift by itself.
};

/// Speeds and forces are at the tread, and positive. The engine is not a body in the solver: it turns with the treads
/// while it is engaged, and at its launch revs while the clutch or the converter slips.
class Powertrain {
 public:
  /// `spec` must outlive this.
  explicit Powertrain(const PowertrainSpec& spec);

  int gears() const { return static_cast<int>(speeds_.size()); }
  /// The speed at which the engine reaches its highest revs in a gear.
  double fastest(int gear) const { return speeds_[gear]; }
  double rpm(const PowertrainState& state, double speed) const;
  /// The force at full throttle.
  double pull(int gear, double speed) const;
  /// The force with which the engine brakes when the throttle is closed.
  double drag(int gear, double speed) const;
  /// The engine's inertia I as a mass at the tread, I (ω/v)². It is zero while the engine is not engaged.
  double rotatingMass(const PowertrainState& state, double speed) const;
  bool isShifting(const PowertrainState& state) const { return state.sinceShift < spec_->shiftSeconds; }

  /// Moves the throttle and changes gear. Call it once a step.
  void update(PowertrainState& state, const PowertrainRequest& request, double seconds) const;

 private:
  bool isElectric() const { return curve_.empty(); }
  double torqueAt(double rpm) const;
  int automaticGear(const PowertrainState& state, const PowertrainRequest& request) const;

  const PowertrainSpec* spec_;
  std::vector<TorqueSample> curve_;  ///< Scaled so that torque / the gear's fastest speed is the pull.
  std::vector<double> speeds_;
  double highestRpm_ = 0;
  double launchRpm_ = 0;
  double peakTorque_ = 0;
};

/// The greatest product of torque and revs on a curve, which may lie between two of its points.
double peakOfTorqueTimesRpm(std::vector<TorqueSample> curve);
/// The speed v at which a resistance a + b v + c v² takes all of a power. `resistance` holds a, b and c.
double speedThatPowerAllows(double power, const Vec3& resistance);

}  // namespace grouser
