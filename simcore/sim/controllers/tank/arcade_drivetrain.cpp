#include "simcore/sim/controllers/tank/arcade_drivetrain.h"

namespace grouser {
namespace {

class ArcadeDrivetrain : public Drivetrain {
 public:
  ArcadeDrivetrain(const TankSettings& settings, RunningGear& gear)
      : settings_(settings.arcade),
        gear_(gear),
        topSpeed_(settings.topSpeed.value_or(0)),
        reverseSpeed_(settings.reverseSpeed.value_or(0)),
        turnRate_(glm::radians(settings.turnRate.value_or(0))) {
    gear_.motors = {meanMotor, leadMotor};
    for (int side = 0; side < 2; ++side) {
      for (const WheelSpec& wheel : gear.spec().sides[side].wheels)
        forces_[side] += settings_.driveTorque.value_or(0) / wheel.radius;
    }
  }

  void drive(const Input& input, const BodyState& state) override {
    const double ramp = input.fromKeys ? settings_.keyRamp * stepSeconds : 2;
    axes_ = {moveToward(axes_.throttle, input.throttle, ramp), moveToward(axes_.steer, input.steer, ramp), input.brake};
    const double speed = state.forwardSpeed();
    const int travel = std::abs(speed) < 0.03 * topSpeed_ ? 0 : speed > 0 ? 1 : -1;
    const ArcadeTorques torques = arcadeTorques(settings_, axes_, travel);
    gear_.separateGrip = Vec2f(settings_.forwardGrip, settings_.sideGrip * torques.sideGrip);
    for (int side = 0; side < 2; ++side)
      gear_.shafts[side].brake = static_cast<float>(torques.brake[side] * forces_[side]);

    // The torques act in full up to the speed limit and the turn rate, and there give what holds those.
    const double mean = (forces_[0] + forces_[1]) * (torques.drive[0] + torques.drive[1]) / 2;
    const double lead = (forces_[0] + forces_[1]) * (torques.drive[0] - torques.drive[1]) / 2;
    const double gauge = gear_.spec().sides[0].x - gear_.spec().sides[1].x;
    gear_.motors[0].limit(mean < 0 ? -reverseSpeed_ : topSpeed_, -std::abs(mean), std::abs(mean));
    gear_.motors[1].limit(std::copysign(axes_.steer, lead) * fastestTurn(speed, torques.sideGrip) * gauge / 2,
                          -std::abs(lead), std::abs(lead));
  }

  /// Side grip lets go only near full steer, so a driver steers in taps, as a player does.
  Input inputFor(double acceleration, double curvature, const BodyState& state) const override {
    const double force = forceFor(acceleration, state, gear_) / std::max(forces_[0] + forces_[1], 1e-9);
    const double turn = curvature * state.forwardSpeed();
    const bool turnsEnough = std::abs(turn) < 0.02 || state.spin.y / turn > 1;
    const double throttle =
        turnsEnough ? force : (force + settings_.turningBrake / 2) / std::max(settings_.throttleInTurns, 1e-9);
    return {std::clamp(throttle, 1e-3, 1.0), turnsEnough ? 0 : std::copysign(1.0, -turn),
            std::clamp(-force / std::max(settings_.fullBrake, 1e-9), 0.0, 1.0)};
  }

  void copyStateFrom(const Readout& /*before*/, const Input& input) override { axes_ = input; }

 private:
  /// No faster than the side grip can hold on firm ground, so that the tank does not drift.
  double fastestTurn(double speed, double sideGrip) const {
    constexpr double firmGrip = 0.45;
    return std::min(turnRate_, firmGrip * gear_.spec().grip * settings_.sideGrip * sideGrip * gravity /
                                   std::max(std::abs(speed), 1e-6));
  }

  ArcadeSettings settings_;
  RunningGear& gear_;
  double topSpeed_;
  double reverseSpeed_;
  double turnRate_;
  std::array<double, 2> forces_{};  ///< What one drive torque on each wheel gives a side.
  Input axes_;
};

}  // namespace

ArcadeTorques arcadeTorques(const ArcadeSettings& settings, const Input& input, int travel) {
  const double steering = std::abs(input.steer);
  ArcadeTorques torques;
  if ((input.throttle == 0 && steering == 0) || input.throttle * travel < 0 || input.brake == 1) {
    torques.brake.fill(settings.fullBrake);
    return torques;
  }
  if (input.throttle == 0) {
    torques = {{input.steer * settings.pivot, -input.steer * settings.pivot},
               {settings.pivotBrake, settings.pivotBrake}};
    torques.sideGrip = std::min(1.0, 1 + settings.standingFloor - steering);
  } else {
    // In reverse the tail swings the way the driver steers, as a car's does.
    const double turn = input.steer * std::copysign(settings.turnMultiplier, input.throttle);
    const double ahead = steering == 0 ? input.throttle : input.throttle * settings.throttleInTurns;
    torques.drive = {ahead + turn, ahead - turn};
    if (steering > 0) torques.brake[input.steer > 0] = settings.turningBrake;
    torques.sideGrip = std::min(1.0, 1 + settings.movingFloor - steering);
  }
  for (double& brake : torques.brake) brake = std::max(brake, input.brake * settings.fullBrake);
  return torques;
}

std::unique_ptr<Drivetrain> makeArcadeDrivetrain(const TankSettings& settings, RunningGear& gear) {
  return std::make_unique<ArcadeDrivetrain>(settings, gear);
}

}  // namespace grouser
