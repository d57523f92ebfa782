#include "simcore/vehicle/arcade_driveline.h"

namespace grouser {

ArcadeDriveline::ArcadeDriveline(const ArcadeDrivelineSpec& spec, RunningGear& gear)
    : spec_(&spec), gauge_(gaugeOf(gear.spec())) {
  gear.motors = {meanMotor, leadMotor};
  for (const WheelSpec& wheel : gear.spec().wheels) forces_[wheel.shaft] += spec.driveTorque / wheel.radius;
}

void ArcadeDriveline::drive(const VehicleInput& input, const RigidState& body, DrivelineState& state,
                            RunningGear& gear) const {
  const double ramp = input.fromKeys ? spec_->keyRamp * gear.timeStep.seconds : 2;
  state.throttle = moveToward(state.throttle, input.throttle, ramp);
  state.steer = moveToward(state.steer, input.steer, ramp);
  const double speed = body.forwardSpeed();
  const int travel = std::abs(speed) < 0.03 * spec_->topSpeed ? 0 : speed > 0 ? 1 : -1;
  const ArcadeTorques torques = arcadeTorques(*spec_, {state.throttle, state.steer, input.brake}, travel);
  gear.separateGrip = Vec2f(spec_->forwardGrip, spec_->sideGrip * torques.sideGrip);
  for (int track = 0; track < 2; ++track)
    gear.shafts[track].brake = static_cast<float>(torques.brake[track] * forces_[track]);

  // It turns no faster than its side grip can hold on firm ground, so that it does not drift.
  constexpr double firmGrip = 0.45;
  const double holding = firmGrip * gear.spec().grip * spec_->sideGrip * torques.sideGrip * gear.timeStep.gravity;
  const double fastestTurn = std::min(spec_->turnRate, holding / std::max(std::abs(speed), 1e-6));
  // The torques act in full up to the top speed and the turn rate. There the motors give only what holds those.
  const double mean = (forces_[0] + forces_[1]) * (torques.drive[0] + torques.drive[1]) / 2;
  const double lead = (forces_[0] + forces_[1]) * (torques.drive[0] - torques.drive[1]) / 2;
  gear.motors[0].limit(mean < 0 ? -spec_->reverseSpeed : spec_->topSpeed, -std::abs(mean), std::abs(mean));
  gear.motors[1].limit(std::copysign(state.steer, lead) * fastestTurn * gauge_ / 2, -std::abs(lead), std::abs(lead));
}

/// Side grip lets go only near full steer, so this steers in taps, as a player does.
VehicleInput ArcadeDriveline::inputFor(double acceleration, double curvature, const RigidState& body,
                                       const DrivelineState& /*state*/, const RunningGear& gear) const {
  const double force = forceFor(acceleration, body, gear) / std::max(forces_[0] + forces_[1], 1e-9);
  const double turn = curvature * body.forwardSpeed();
  const bool turnsEnough = std::abs(turn) < 0.02 || body.spin.y / turn > 1;
  const double throttle =
      turnsEnough ? force : (force + spec_->turningBrake / 2) / std::max(spec_->throttleInTurns, 1e-9);
  return {std::clamp(throttle, 1e-3, 1.0), turnsEnough ? 0 : std::copysign(1.0, -turn),
          std::clamp(-force / std::max(spec_->fullBrake, 1e-9), 0.0, 1.0)};
}

ArcadeTorques arcadeTorques(const ArcadeDrivelineSpec& spec, const VehicleInput& input, int travel) {
  const double steering = std::abs(input.steer);
  ArcadeTorques torques;
  if ((input.throttle == 0 && steering == 0) || input.throttle * travel < 0 || input.brake == 1) {
    torques.brake.fill(spec.fullBrake);
    return torques;
  }
  if (input.throttle == 0) {
    torques = {{input.steer * spec.pivot, -input.steer * spec.pivot}, {spec.pivotBrake, spec.pivotBrake}};
    torques.sideGrip = std::min(1.0, 1 + spec.standingFloor - steering);
  } else {
    // In reverse the tail swings the way the driver steers, as a car's does.
    const double turn = input.steer * std::copysign(spec.turnMultiplier, input.throttle);
    const double ahead = steering == 0 ? input.throttle : input.throttle * spec.throttleInTurns;
    torques.drive = {ahead + turn, ahead - turn};
    if (steering > 0) torques.brake[input.steer > 0] = spec.turningBrake;
    torques.sideGrip = std::min(1.0, 1 + spec.movingFloor - steering);
  }
  for (double& brake : torques.brake) brake = std::max(brake, input.brake * spec.fullBrake);
  return torques;
}

}  // namespace grouser
