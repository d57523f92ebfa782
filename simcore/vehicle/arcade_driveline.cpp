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
  const ArcadeTorques torques = arcadeTorques(
      *spec_, {.throttle = state.throttle, .steer = state.steer, .brake = input.brake, .towed = input.towed}, travel);
  state.braking = input.brake;
  gear.separateGrip = Vec2f(spec_->forwardGrip, spec_->sideGrip * torques.sideGrip);
  for (int track = 0; track < 2; ++track)
    gear.shafts[track].brake = static_cast<float>(torques.brake[track] * forces_[track]);

  // The torques act in full up to the top speed and the turn that the steering asks for.
  // There the motors give only what holds those.
  const double mean = (forces_[0] + forces_[1]) * (torques.drive[0] + torques.drive[1]) / 2;
  const double lead = (forces_[0] + forces_[1]) * (torques.drive[0] - torques.drive[1]) / 2;
  gear.motors[0].limit(mean < 0 ? -spec_->reverseSpeed : spec_->topSpeed, -std::abs(mean), std::abs(mean));
  gear.motors[1].limit(std::copysign(state.steer, lead) * fastestTurn(speed, torques.sideGrip, gear) * gauge_ / 2,
                       -std::abs(lead), std::abs(lead));
}

/// It turns no faster than its side grip can hold on firm ground, so that it does not drift.
double ArcadeDriveline::fastestTurn(double speed, double gripShare, const RunningGear& gear) const {
  constexpr double firmGrip = 0.45;
  const double holding = firmGrip * gear.spec().grip * spec_->sideGrip * gripShare * gear.timeStep.gravity;
  return std::min(spec_->turnRate, holding / std::max(std::abs(speed), 1e-6));
}

VehicleInput ArcadeDriveline::inputFor(double acceleration, double curvature, const RigidState& body,
                                       const DrivelineState& /*state*/, const RunningGear& gear) const {
  const double force = forceFor(acceleration, body, gear) / std::max(forces_[0] + forces_[1], 1e-9);
  const double speed = body.forwardSpeed();
  const double steer =
      std::clamp(-curvature * speed / std::max(fastestTurn(speed, spec_->movingFloor, gear), 1e-9), -1.0, 1.0);
  const double driving = std::max(glm::mix(1.0, spec_->throttleInTurns, std::abs(steer)), 1e-9);
  return {std::clamp((force + std::abs(steer) * spec_->turningBrake / 2) / driving, 1e-3, 1.0), steer,
          std::clamp(-force / std::max(spec_->fullBrake, 1e-9), 0.0, 1.0)};
}

ArcadeTorques arcadeTorques(const ArcadeDrivelineSpec& spec, const VehicleInput& input, int travel) {
  const double steering = std::abs(input.steer);
  ArcadeTorques torques;
  const bool idle = input.throttle == 0 && steering == 0;
  if ((idle && !input.towed) || input.throttle * travel < 0 || input.brake == 1) {
    torques.brake.fill(spec.fullBrake);
    return torques;
  }
  // Any steering has the whole torque to overcome the tracks' scrub. How much it is sets only the rate of the turn.
  const double side = steering == 0 ? 0 : std::copysign(1.0, input.steer);
  if (input.towed) {
    torques.sideGrip = spec.movingFloor;
  } else if (input.throttle == 0) {
    torques = {{side * spec.pivot, -side * spec.pivot}, {spec.pivotBrake, spec.pivotBrake}, spec.standingFloor};
  } else {
    // In reverse the tail swings the way the driver steers, as a car's does.
    const double turn = side * std::copysign(spec.turnMultiplier, input.throttle);
    const double ahead = input.throttle * glm::mix(1.0, spec.throttleInTurns, steering);
    torques.drive = {ahead + turn, ahead - turn};
    torques.brake[input.steer > 0] = spec.turningBrake * steering;
    if (steering > 0) torques.sideGrip = spec.movingFloor;
  }
  for (double& brake : torques.brake) brake = std::max(brake, input.brake * spec.fullBrake);
  return torques;
}

}  // namespace grouser
