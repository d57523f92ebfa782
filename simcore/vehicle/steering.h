// Ackermann steering, on any axles.
#pragma once

#include <span>

#include "simcore/vehicle/running_gear.h"

namespace grouser {

/// The bicycle model of a vehicle's steering.
struct SteeringGeometry {
  explicit SteeringGeometry(std::span<const WheelSpec> wheels);

  /// Points every wheel that steers for a turn in which a wheel in the middle of the furthest axle has `angle`.
  void turnWheels(double angle, RunningGear& gear) const;

  double pivot = 0;  ///< The mean Z of the wheels that do not steer. This point does not move sideways in a slow turn.
  double wheelbase = 1e-3;  ///< From there to the furthest wheel that steers.
  /// The understeer gradient on asphalt, Wf/Cf − Wr/Cr: how much more steering each g needs, in radians.
  double understeer = 0;
  double meanCompliance = 0;  ///< The mean of Wf/Cf and Wr/Cr.
  double slipAngle = 0;       ///< At the peak of the steered tyres.
  double fixedSlipAngle = 0;  ///< At the peak of the others.
};

}  // namespace grouser
