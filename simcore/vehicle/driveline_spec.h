// The numbers that describe each kind of driveline. Forces act at the treads, and are for the whole vehicle. Units are
// metres, kilograms, seconds and radians.
#pragma once

#include <variant>
#include <vector>

namespace grouser {

/// For a vehicle that steers by turning wheels: a car, a three-wheeler or a half-track.
struct CarDrivelineSpec {
  double topSpeed = 0;
  double reverseSpeed = 0;
  double power = 0;
  double driveForce = 0;  ///< The most that it pulls at low speed.
  double brakeForce = 0;
  double handbrakeForce = 0;
  double steeringLock = 0;  ///< Of a wheel in the middle of the front axle.
  double steeringRate = 0;  ///< In 1/s: the inverse of the time constant with which the wheels follow the input.
  double downforce = 0;     ///< In N for each m/s.

  bool operator==(const CarDrivelineSpec&) const = default;
};

struct TorqueSample {
  double rpm = 0;
  double torque = 0;  ///< In any unit: only the curve's shape counts.

  bool operator==(const TorqueSample&) const = default;
};

/// An engine, an automatic gearbox and regenerative differential steering. Shaft 0 is the left track and 1 the right.
struct RealisticDrivelineSpec {
  double topSpeed = 0;
  double reverseSpeed = 0;
  double turnRate = 0;
  double power = 0;       ///< The engine's peak.
  double efficiency = 1;  ///< The share of that which reaches the sprockets.
  std::vector<TorqueSample> torqueCurve;
  int gears = 1;
  double response = 0;           ///< Seconds from a closed throttle to an open one.
  double braking = 0;            ///< The deceleration that the brakes could give with enough grip.
  double cornering = 0;          ///< The greatest lateral acceleration that steering asks for.
  double rollingResistance = 0;  ///< Of the tracks themselves, as a share of the weight.
  double speedResistance = 0;    ///< What that share grows by for each m/s.

  bool operator==(const RealisticDrivelineSpec&) const = default;
};

/// Skid steering by a torque and a brake on each side, as games have it. Shaft 0 is the left track and 1 the right.
struct ArcadeDrivelineSpec {
  double topSpeed = 0;
  double reverseSpeed = 0;
  double turnRate = 0;
  double driveTorque = 0;  ///< On each road wheel. The next five are multiples of it.
  double pivot = 0;
  double pivotBrake = 0;
  double fullBrake = 0;
  double turningBrake = 0;
  double turnMultiplier = 0;
  double throttleInTurns = 0;  ///< The share of the throttle that acts while it steers.
  double forwardGrip = 1;      ///< These two multiply the ground's grip.
  double sideGrip = 1;
  double standingFloor = 0;  ///< The share of the side grip that is left at full steer, without throttle.
  double movingFloor = 0;    ///< The same with throttle.
  double keyRamp = 0;        ///< How fast a key moves an axis, in 1/s.

  bool operator==(const ArcadeDrivelineSpec&) const = default;
};

using DrivelineSpec = std::variant<CarDrivelineSpec, RealisticDrivelineSpec, ArcadeDrivelineSpec>;

}  // namespace grouser
