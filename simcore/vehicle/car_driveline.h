// The driveline of a vehicle that steers by turning wheels: a motor of limited power, brakes and Ackermann steering.
#pragma once

#include "simcore/vehicle/driveline.h"

namespace grouser {

/// The bicycle model of a vehicle's steering.
struct SteeringGeometry {
  explicit SteeringGeometry(std::span<const WheelSpec> wheels);

  double pivot = 0;  ///< The mean Z of the wheels that do not steer. This point does not move sideways in a turn.
  double wheelbase = 1e-3;  ///< From there to the furthest wheel that steers.
};

/// Vehicle documents `drive` and `inputFor`.
class CarDriveline {
 public:
  /// `spec` is part of the gear's description, and so outlives this.
  CarDriveline(const CarDrivelineSpec& spec, RunningGear& gear);

  void drive(const VehicleInput& input, const RigidState& body, DrivelineState& state, RunningGear& gear) const;
  VehicleInput inputFor(double acceleration, double curvature, const RigidState& body, const DrivelineState& state,
                        const RunningGear& gear) const;
  const SteeringGeometry& steering() const { return steering_; }
  /// The greatest curvature that it can steer, in 1/m.
  double tightestTurn() const { return std::tan(spec_->steeringLock) / steering_.wheelbase; }

 private:
  double pull(double speed) const;
  double airResistance(double speed) const { return airDrag_ * speed * speed; }
  void steer(double wanted, DrivelineState& state, RunningGear& gear) const;

  const CarDrivelineSpec* spec_;
  SteeringGeometry steering_;
  double airDrag_;
  double handbrakePerShaft_;
};

}  // namespace grouser
