#include "simcore/vehicle/vehicle.h"

#include <cassert>

#include "simcore/vehicle/mounts.h"

namespace grouser {

Vehicle::Vehicle(std::shared_ptr<const GearLayout> layout, TimeStep step)
    : gear_(std::move(layout), step), driveline_(makeDriveline(gear_)), mountAngles_(spec().mounts.size()) {}

Vehicle::Driveline Vehicle::makeDriveline(RunningGear& gear) {
  const DrivelineSpec& spec = gear.spec().driveline;
  if (const auto* car = std::get_if<CarDrivelineSpec>(&spec)) return CarDriveline(*car, gear);
  if (const auto* arcade = std::get_if<ArcadeDrivelineSpec>(&spec)) return ArcadeDriveline(*arcade, gear);
  return RealisticDriveline(std::get<RealisticDrivelineSpec>(spec), gear);
}

void Vehicle::drive(const VehicleInput& input, const RigidState& body) {
  assert(std::isfinite(input.throttle + input.steer + input.brake + input.handbrake));
  std::visit([&](const auto& driveline) { driveline.drive(input, body, drivelineState_, gear_); }, driveline_);
  if (input.aim) aimMounts(spec().mounts, mountAngles_, *input.aim, gear_.timeStep.seconds);
}

Vec3 Vehicle::downforceVelocity(const RigidState& body) const {
  const auto* car = std::get_if<CarDrivelineSpec>(&spec().driveline);
  if (!car || car->downforce <= 0) return Vec3(0);
  return -upOf(body.rotation) * (car->downforce / spec().mass * std::abs(body.forwardSpeed()) * gear_.timeStep.seconds);
}

VehicleInput Vehicle::inputFor(double acceleration, double curvature, const RigidState& body) const {
  return std::visit(
      [&](const auto& driveline) { return driveline.inputFor(acceleration, curvature, body, drivelineState_, gear_); },
      driveline_);
}

double Vehicle::topSpeed() const {
  return std::visit([](const auto& driveline) { return driveline.topSpeed; }, spec().driveline);
}

double Vehicle::pivot() const {
  const auto* car = std::get_if<CarDriveline>(&driveline_);
  return car ? car->steering().pivot : 0;
}

double Vehicle::tightestTurn() const {
  const auto* car = std::get_if<CarDriveline>(&driveline_);
  return car ? car->tightestTurn() : infinity;
}

void Vehicle::setState(VehicleState state) {
  assert(state.gear.wheels.size() == gear_.wheels.size() && state.gear.shafts.size() == gear_.shafts.size());
  assert(state.gear.motors.size() == gear_.motors.size() && state.mountAngles.size() == mountAngles_.size());
  static_cast<GearState&>(gear_) = std::move(state.gear);
  drivelineState_ = state.driveline;
  mountAngles_ = std::move(state.mountAngles);
}

void Vehicle::carryOver(const VehicleState& before) {
  if (before.gear.shafts.size() == gear_.shafts.size()) gear_.shafts = before.gear.shafts;
  if (before.mountAngles.size() == mountAngles_.size()) mountAngles_ = before.mountAngles;
  drivelineState_ = before.driveline;
  if (const auto* geared = std::get_if<RealisticDrivelineSpec>(&spec().driveline)) {
    drivelineState_.gearbox.gear = std::min(drivelineState_.gearbox.gear, geared->gears - 1);
  } else {
    drivelineState_.shownGear = 0;
    drivelineState_.rpm = 0;
  }
}

}  // namespace grouser
