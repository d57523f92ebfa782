#include "simcore/vehicle/vehicle.h"

#include <cassert>

#include "simcore/vehicle/mounts.h"

namespace grouser {

Vehicle::Vehicle(std::shared_ptr<const GearLayout> layout, TimeStep step)
    : gear_(std::move(layout), step),
      driveline_(makeDriveline(gear_)),
      mountAngles_(spec().mounts.size()),
      mountStops_(spec().mounts.size()) {}

Vehicle::Driveline Vehicle::makeDriveline(RunningGear& gear) {
  const DrivelineSpec& spec = gear.spec().driveline;
  if (const auto* car = std::get_if<CarDrivelineSpec>(&spec)) return CarDriveline(*car, gear);
  if (const auto* arcade = std::get_if<ArcadeDrivelineSpec>(&spec)) return ArcadeDriveline(*arcade, gear);
  return RealisticDriveline(std::get<RealisticDrivelineSpec>(spec), gear);
}

void Vehicle::drive(const VehicleInput& input, const RigidState& body) {
  assert(std::isfinite(input.throttle + input.steer + input.brake + input.handbrake));
  std::visit([&](const auto& driveline) { driveline.drive(input, body, drivelineState_, gear_); }, driveline_);
  if (input.aim) aimMounts(spec().mounts, mountAngles_, mountStops_, *input.aim, gear_.timeStep.seconds);
  std::ranges::fill(mountStops_, MountStop());
}

/// Both forces are ½ ρ A v². The drag is taken by implicit Euler, so that it can never reverse a light body.
Vec3 Vehicle::airVelocity(const RigidState& body) const {
  const AerodynamicsSpec& air = spec().aerodynamics;
  if (air == AerodynamicsSpec()) return Vec3(0);
  const double perForce = gear_.timeStep.seconds / spec().mass;
  const double drag = airDensity / 2 * air.dragArea * glm::length(body.velocity) * perForce;
  const double speed = std::abs(body.forwardSpeed());
  const double downforce = (airDensity / 2 * air.downforceArea * speed + air.downforcePerSpeed) * speed;
  return body.velocity * (-drag / (1 + drag)) - upOf(body.rotation) * (downforce * perForce);
}

VehicleInput Vehicle::inputFor(double acceleration, double curvature, const RigidState& body) const {
  return std::visit(
      [&](const auto& driveline) { return driveline.inputFor(acceleration, curvature, body, drivelineState_, gear_); },
      driveline_);
}

double Vehicle::topSpeed() const {
  return std::visit([](const auto& driveline) { return driveline.topSpeed; }, spec().driveline);
}

bool Vehicle::hasManualGearbox() const {
  return std::visit(
      [](const auto& driveline) {
        if constexpr (requires { driveline.powertrain; }) return driveline.powertrain.manual;
        return false;
      },
      spec().driveline);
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
  mountStops_ = std::move(state.mountStops);
}

void Vehicle::carryOver(const VehicleState& before) {
  if (before.gear.shafts.size() == gear_.shafts.size() && before.gear.wheels.size() == gear_.wheels.size()) {
    for (std::size_t i = 0; i < gear_.shafts.size(); ++i) {
      gear_.shafts[i].speed = before.gear.shafts[i].speed;
      gear_.shafts[i].travelled = before.gear.shafts[i].travelled;
    }
    // The tyres keep their forces, so that a car can be tuned in the middle of a bend.
    std::copy_n(before.gear.contacts.begin(), gear_.wheels.size(), gear_.contacts.begin());
  }
  if (before.mountAngles.size() == mountAngles_.size()) mountAngles_ = before.mountAngles;
  drivelineState_ = before.driveline;
  drivelineState_.shownGear = 0;
  drivelineState_.rpm = 0;
  std::visit(
      [&](const auto& driveline) {
        if constexpr (requires { driveline.powertrain(); })
          drivelineState_.powertrain.gear =
              std::min(drivelineState_.powertrain.gear, driveline.powertrain().gears() - 1);
      },
      driveline_);
}

}  // namespace grouser
