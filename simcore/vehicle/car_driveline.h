// The driveline of a vehicle that steers by turning wheels: a powertrain, differentials, brakes and the driver's
// assists.
#pragma once

#include <vector>

#include "simcore/vehicle/driveline.h"
#include "simcore/vehicle/steering.h"

namespace grouser {

/// Vehicle documents `drive` and `inputFor`.
class CarDriveline {
 public:
  /// `spec` is part of the gear's description, and so outlives this.
  CarDriveline(const CarDrivelineSpec& spec, RunningGear& gear);

  void drive(const VehicleInput& input, const RigidState& body, DrivelineState& state, RunningGear& gear) const;
  VehicleInput inputFor(double acceleration, double curvature, const RigidState& body, const DrivelineState& state,
                        const RunningGear& gear) const;

  const Powertrain& powertrain() const { return powertrain_; }
  const SteeringGeometry& steering() const { return steering_; }
  /// The greatest curvature that it can steer, in 1/m.
  double tightestTurn() const { return std::tan(spec_->steeringLock) / steering_.wheelbase; }

 private:
  /// What the engine does in one step.
  struct EngineForces {
    double direction = 0;  ///< 1 while it drives forward, -1 backward, and otherwise 0.
    double pull = 0;       ///< These two are for each driven shaft, and one of them is zero.
    double drag = 0;
    bool limitsSlip = false;  ///< Traction control is acting.
  };

  void addDifferentials(RunningGear& gear) const;
  void steer(const VehicleInput& input, const RigidState& body, DrivelineState& state, RunningGear& gear) const;
  void watchSlide(const VehicleInput& input, const RigidState& body, DrivelineState& state,
                  const RunningGear& gear) const;
  void stabilise(double correction, RunningGear& gear) const;
  double pull(int gear, double speed) const;
  EngineForces propel(const VehicleInput& input, double throttle, double speed, const RigidState& body,
                      DrivelineState& state, RunningGear& gear) const;
  void brake(const VehicleInput& input, double share, const EngineForces& engine, double speed,
             RunningGear& gear) const;

  const CarDrivelineSpec* spec_;
  SteeringGeometry steering_;
  Powertrain powertrain_;
  double drivenShafts_;
  double handbrakePerShaft_;
  std::vector<float> fixedBraking_;  ///< Each wheel's share of the brakes. It is empty if they follow the load.
};

}  // namespace grouser
