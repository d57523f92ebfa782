// The numbers that describe each kind of driveline. Forces act at the treads, and are for the whole vehicle. Units are
// metres, kilograms, seconds and radians.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "simcore/core/math.h"

namespace grouser {

struct TorqueSample {
  double rpm = 0;
  double torque = 0;  ///< In any unit: only the curve's shape counts.
  bool operator==(const TorqueSample&) const = default;
};

/// An engine and its gearbox, or an electric motor. Cars and tanks share it.
struct PowertrainSpec {
  double power = 0;      ///< The peak, at the treads.
  double firstPull = 0;  ///< The force from rest, in first gear.
  double topSpeed = 0;   ///< At the highest revs in top gear.
  /// From idle to the highest revs. An electric motor has none: it gives `firstPull` until its power limits it.
  std::vector<TorqueSample> torqueCurve;
  int gears = 1;
  std::vector<double> gearSpeeds;  ///< Each gear's speed at the highest revs, rising. If empty, `gears` are spread out.
  double stallRatio = 1;           ///< What a torque converter multiplies the torque by at rest. A clutch has 1.
  double shiftSeconds = 0;         ///< How long a change of gear interrupts the drive.
  double fullShift = 0.97;         ///< The share of the highest revs at which it changes up under full throttle.
  double lightShift = 1;           ///< The same under a light throttle, if that is less.
  bool manual = false;
  double response = 0;       ///< Seconds from a closed throttle to an open one.
  double engineBraking = 0;  ///< With a closed throttle at the highest revs, as a share of the peak torque.
  double inertia = 0;        ///< Of the engine and its flywheel, in kg·m².
  bool operator==(const PowertrainSpec&) const = default;
};

/// For a vehicle that steers by turning wheels: a car, a three-wheeler or a half-track. A trailer is one with no driven
/// shaft.
struct CarDrivelineSpec {
  double topSpeed = 0;  ///< Where the governor cuts the engine.
  double reverseSpeed = 0;
  PowertrainSpec powertrain;
  /// The greatest difference of force that a differential holds between its two sides, as a share of what it passes on.
  /// It is zero for an open differential, and infinite for a locked one.
  double locking = 0;
  double brakeForce = 0;
  std::optional<double>
      frontBraking;  ///< The front wheels' share. Otherwise each wheel brakes in proportion to its load.
  double handbrakeForce = 0;
  double steeringLock = 0;  ///< Of a wheel in the middle of the front axle.
  double steeringRate = 0;  ///< In 1/s: the inverse of the time constant with which the wheels follow the input.

  // Assists.
  bool antiLock = false;
  bool tractionControl = false;
  bool stabilityControl = false;
  bool autoHold = false;           ///< It brakes when it has nearly stopped with no throttle.
  double keyCornering = infinity;  ///< A key asks for no more steering than gives this lateral acceleration.
  bool operator==(const CarDrivelineSpec&) const = default;
};

/// A powertrain with regenerative differential steering. Shaft 0 is the left track and 1 the right.
struct RealisticDrivelineSpec {
  double topSpeed = 0;
  double reverseSpeed = 0;
  double turnRate = 0;
  PowertrainSpec powertrain;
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
  double throttleInTurns = 0;  ///< The share of the throttle that acts at full steer.
  double forwardGrip = 1;      ///< These two multiply the ground's grip.
  double sideGrip = 1;
  double standingFloor = 0;  ///< The share of the side grip that is left while it steers, without throttle.
  double movingFloor = 0;    ///< The same with throttle.
  double keyRamp = 0;        ///< How fast a key moves an axis, in 1/s.

  bool operator==(const ArcadeDrivelineSpec&) const = default;
};

using DrivelineSpec = std::variant<CarDrivelineSpec, RealisticDrivelineSpec, ArcadeDrivelineSpec>;

}  // namespace grouser
