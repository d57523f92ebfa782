// What all drivelines share. A driveline turns a driver's input into the motors, brakes and steering of the running
// gear.
#pragma once

#include "simcore/vehicle/powertrain.h"
#include "simcore/vehicle/running_gear.h"

namespace grouser {

/// All of a driveline that changes. Each kind uses the members that it needs.
struct DrivelineState {
  double steeringAngle = 0;  ///< Of a car's wheel in the middle of its front axle, in radians to the left.
  double throttle = 0;       ///< An arcade tank's. This and `steer` follow the input with a delay.
  double steer = 0;
  double braking = 0;   ///< The share of its brakes that is on, which a trailer's follow.
  double rearSlip = 0;  ///< The slip angle of a car's rear axle, in radians to the left.
  double correction =
      0;  ///< How hard stability control acts, from -1 to 1. It is positive while the tail slides to the left.
  bool drifting = false;  ///< The handbrake has begun a slide, which the assists leave alone until it ends.
  PowertrainState powertrain;
  double lastTreadSpeed = 0;
  double lastGroundSpeed = 0;
  double load = 0;    ///< A running mean of the force that would hold the speed.
  int shownGear = 0;  ///< From 1, negative in reverse, and zero without a gearbox.
  double rpm = 0;
};

// A skid-steered vehicle's motors act on the mean of its two tracks' speeds, and on half the left one's lead.
inline constexpr Motor meanMotor{0, 1, 0.5F, 0.5F};
inline constexpr Motor leadMotor{0, 1, 0.5F, -0.5F};

inline double speedOf(const Motor& motor, const RunningGear& gear) {
  return motor.weightA * gear.shafts[motor.a].speed + motor.weightB * gear.shafts[motor.b].speed;
}

/// The rolling resistance of hard ground, on which a vehicle's top gear is chosen.
inline constexpr double hardGroundResistance = 0.012;
inline constexpr double airDensity = 1.2;  ///< In kg/m³.

/// The force at the treads that gives it and its trailers an acceleration, against the slope and the ground's rolling
/// resistance.
double forceFor(double acceleration, const RigidState& body, const RunningGear& gear);

/// The distance between the centres of a skid-steered vehicle's two tracks.
double gaugeOf(const VehicleSpec& spec);
/// The gauge that it would need to turn as it does if its tracks did not slip. With the gauge B and equal loads at
/// fore-and-aft places y, this is B + 2a, where the moments of friction balance: Σ (aB/2 − y²)/√(a² + y²) = 0.
double effectiveGauge(const VehicleSpec& spec);

}  // namespace grouser
