// One step of a train of vehicles, in which each tows the next, for a host that has no joints of its own.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "simcore/vehicle/hitch.h"
#include "simcore/vehicle/vehicle_step.h"

namespace grouser {

/// Sets up two vehicles for a step in which they are coupled, and returns the trailer's controls. `towPoint` is the
/// tower's point in the trailer's frame.
VehicleInput tow(Vehicle& tower, Vehicle& trailer, const Vec3& towPoint);
/// Undoes all that `tow` has set on either of them.
void clearTowing(Vehicle& vehicle);

struct TrainMember {
  Vehicle* vehicle = nullptr;
  VehicleInput input;  ///< Only the first member's counts.
  RigidState body;
  std::span<const GroundTriangle> ground;
  HitchState* hitch = nullptr;  ///< Of the joint to the member before. The host keeps it from step to step.

  // The step sets these two.
  Impulse impulse;               ///< From the wheels, the air and the hitches.
  std::optional<Vec3> towPoint;  ///< If it is towed: the tower's point, in this vehicle's frame.
};

/// It keeps only scratch memory between steps. A train may be one vehicle alone.
class TrainStep {
 public:
  void step(std::span<TrainMember> train, TimeStep time);

 private:
  void couple(TrainMember& tower, TrainMember& trailer, double seconds);
  void runHitches(std::span<TrainMember> train, void (HitchSolver::*work)(HitchSolver::Velocities&) const);

  std::vector<VehicleStep> steps_;
  std::vector<HitchSolver> hitches_;
};

}  // namespace grouser
