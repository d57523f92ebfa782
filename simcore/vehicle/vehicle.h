// A vehicle on any ground, in any world: running gear, a driveline and mounts. It has no rigid body of its own. Its
// host owns that, and steps it with VehicleStep, or with WheelSolver to solve several vehicles at once.
#pragma once

#include <variant>

#include "simcore/vehicle/arcade_driveline.h"
#include "simcore/vehicle/car_driveline.h"
#include "simcore/vehicle/mounts.h"
#include "simcore/vehicle/realistic_driveline.h"

namespace grouser {

/// All of a vehicle that changes. With the body's own state, it lets a run go on exactly as it would have.
struct VehicleState {
  GearState gear;
  DrivelineState driveline;
  std::vector<double> mountAngles;
  std::vector<MountStop> mountStops;
};

class Vehicle {
 public:
  /// Vehicles of one description can share a layout.
  Vehicle(std::shared_ptr<const GearLayout> layout, TimeStep step);
  Vehicle(VehicleSpec spec, TimeStep step) : Vehicle(std::make_shared<const GearLayout>(std::move(spec)), step) {}

  const VehicleSpec& spec() const { return gear_.spec(); }
  RunningGear& gear() { return gear_; }
  const RunningGear& gear() const { return gear_; }
  const DrivelineState& driveline() const { return drivelineState_; }
  /// In radians, in the order of the description.
  const std::vector<double>& mountAngles() const { return mountAngles_; }

  /// Sets the motors, the brakes and the steering for the coming step, and turns the mounts by one step.
  void drive(const VehicleInput& input, const RigidState& body);
  /// Tells of a contact of a mount's hull, which stops it from turning that way in the next step. The point, and the
  /// direction in which the obstacle pushes, are in the vehicle's frame.
  void touchMount(int mount, const Vec3& point, const Vec3& push) {
    stopMounts(spec().mounts, mountAngles_, mountStops_, mount, point, push);
  }
  /// What the air's drag and downforce add to the body's velocity in one step, in the world's axes.
  Vec3 airVelocity(const RigidState& body) const;

  // What a driver that follows a path needs to know.
  /// The input that gives an acceleration in m/s², and a curvature in 1/m that is positive to the left.
  VehicleInput inputFor(double acceleration, double curvature, const RigidState& body) const;
  double topSpeed() const;
  bool hasManualGearbox() const;
  /// The Z of the point that does not move sideways in a turn.
  double pivot() const;
  /// The greatest curvature that it can steer, in 1/m. It is infinite for one that can turn on the spot.
  double tightestTurn() const;

  VehicleState state() const { return {gear_, drivelineState_, mountAngles_, mountStops_}; }
  /// The state must come from a vehicle of the same description.
  void setState(VehicleState state);
  /// Takes what still fits of the state of a vehicle with another description, so that tuning does not interrupt a run.
  void carryOver(const VehicleState& before);

 private:
  using Driveline = std::variant<CarDriveline, RealisticDriveline, ArcadeDriveline>;
  static Driveline makeDriveline(RunningGear& gear);

  RunningGear gear_;
  Driveline driveline_;
  DrivelineState drivelineState_;
  std::vector<double> mountAngles_;
  std::vector<MountStop> mountStops_;
};

}  // namespace grouser
