// What all drivelines share. A driveline turns a driver's input into the motors, brakes and steering of the running
// gear.
#pragma once

#include "simcore/vehicle/gearbox.h"
#include "simcore/vehicle/running_gear.h"

namespace grouser {

/// All of a driveline that changes. Each kind uses the members that it needs.
struct DrivelineState {
  double steeringAngle = 0;  ///< Of a car's wheel in the middle of its front axle, in radians to the left.
  double throttle = 0;       ///< These two follow the input with a delay.
  double steer = 0;
  GearboxState gearbox;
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

/// The force at the treads that gives an acceleration, against the slope and the ground's rolling resistance.
double forceFor(double acceleration, const RigidState& body, const RunningGear& gear);

/// The distance between the centres of a skid-steered vehicle's two tracks.
double gaugeOf(const VehicleSpec& spec);
/// The gauge that it would need to turn as it does if its tracks did not slip. With the gauge B and equal loads at
/// fore-and-aft places y, this is B + 2a, where the moments of friction balance: Σ (aB/2 − y²)/√(a² + y²) = 0.
double effectiveGauge(const VehicleSpec& spec);

}  // namespace grouser
