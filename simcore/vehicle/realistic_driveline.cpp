#include "simcore/vehicle/realistic_driveline.h"

#include <utility>

namespace grouser {
namespace {

// Forces, as shares of the tank's weight.
constexpr double steeringForce = 1.5;
constexpr double engineBrakingForce = 0.12;
/// Under throttle, steering may take this share of the power, which leaves the tank enough to keep moving.
constexpr double steeringShare = 0.7;
constexpr double secondsToFullSteer = 0.25;
/// The time constant of the load that the gearbox shifts by.
constexpr double loadSmoothingSeconds = 0.2;
constexpr double tankDragCoefficient = 1;

/// The places of its motors in the running gear.
enum TankMotor { EngineMotor, HoldingMotor, SteeringMotor };

double signOf(double throttle) { return throttle == 0 ? 0 : std::copysign(1.0, throttle); }
double massOfTracks(const VehicleSpec& spec) { return spec.shafts[0].mass + spec.shafts[1].mass; }

}  // namespace

Vec3 resistanceOf(const RealisticDrivelineSpec& driveline, const VehicleSpec& vehicle, double weight) {
  const Vec3 size = vehicle.bounds.size();
  return {weight * driveline.rollingResistance, weight * driveline.speedResistance,
          airDensity / 2 * tankDragCoefficient * size.x * size.y};
}

RealisticDriveline::RealisticDriveline(const RealisticDrivelineSpec& spec, RunningGear& gear)
    : spec_(&spec),
      ratedWeight_(gear.spec().mass * standardGravity),
      gauge_(effectiveGauge(gear.spec())),
      powertrain_(spec.powertrain) {
  gear.motors = {meanMotor, meanMotor, leadMotor};
}

void RealisticDriveline::drive(const VehicleInput& input, const RigidState& body, DrivelineState& state,
                               RunningGear& gear) const {
  const double speed = speedOf(meanMotor, gear);
  const double direction = signOf(input.throttle);
  const double steeringPower = steer(input, body.forwardSpeed(), state, gear);
  propel(input, body, steeringPower, state, gear);

  // The transmission resists motion against the throttle, so the tank neither rolls back on a hill nor reverses at
  // speed.
  const double brakes = spec_->braking * gear.spec().mass;
  const double held = input.towed                                ? 0
                      : direction != 0                           ? 0.7 * brakes
                      : std::abs(speed) < 0.04 * spec_->topSpeed ? brakes
                                                                 : engineBrakingForce * ratedWeight_;
  gear.motors[HoldingMotor].limit(0, direction > 0 ? 0 : -held, direction < 0 ? 0 : held);
  for (Shaft& track : gear.shafts)
    track.brake = static_cast<float>((input.brake * brakes + resistance(track.speed, gear)) / 2);
  state.braking = input.brake;
  state.shownGear = (state.powertrain.gear + 1) * (speed < -0.01 ? -1 : 1);
  state.rpm = powertrain_.rpm(state.powertrain, std::abs(speed));
}

VehicleInput RealisticDriveline::inputFor(double acceleration, double curvature, const RigidState& body,
                                          const DrivelineState& state, const RunningGear& gear) const {
  const double speed = body.forwardSpeed();
  const double force = forceFor(acceleration, body, gear) + resistance(speed, gear);
  // The throttle never quite closes, because the engine would then brake.
  return {std::clamp(force / std::max(powertrain_.pull(state.powertrain.gear, std::abs(speed)), 1e-9), 1e-3, 1.0),
          std::clamp(-curvature * speed / fastestTurn(speed), -1.0, 1.0),
          std::clamp(-force / std::max(spec_->braking * gear.spec().mass, 1e-9), 0.0, 1.0)};
}

/// The resistance of the tracks and of the air. The solver adds the ground's.
double RealisticDriveline::resistance(double speed, const RunningGear& gear) const {
  const Vec3 terms = resistanceOf(*spec_, gear.spec(), gear.spec().mass * gear.timeStep.gravity);
  return glm::dot(terms, Vec3(1, std::abs(speed), speed * speed));
}

/// The yaw rate at full steer: at speed v, the lateral acceleration a allows a/v.
double RealisticDriveline::fastestTurn(double speed) const {
  return std::min(spec_->turnRate, spec_->cornering / std::max(std::abs(speed), 1e-6));
}

/// Sets the steering motor, and returns the power that it takes. In reverse the tail swings the way the driver steers,
/// as a car's does.
double RealisticDriveline::steer(const VehicleInput& input, double groundSpeed, DrivelineState& state,
                                 RunningGear& gear) const {
  const double seconds = gear.timeStep.seconds;
  state.steer = moveToward(state.steer, input.throttle < 0 ? -input.steer : input.steer, seconds / secondsToFullSteer);
  Motor& motor = gear.motors[SteeringMotor];
  const double lead = speedOf(leadMotor, gear);
  const double target = state.steer * fastestTurn(groundSpeed) * gauge_ / 2 * (1 - input.brake);
  // A force F brings the lead to `coasting` + `gain` × F by the end of the step. The most that the power P allows is
  // the root of F (coasting + gain F) = P. Dividing P by the present lead would make the first step of a turn free.
  const double allowed = spec_->powertrain.power * (input.throttle != 0 ? steeringShare : 1);
  const double gain = seconds / massOfTracks(gear.spec());
  const double coasting = std::abs(lead) - gain * (std::abs(motor.impulse) / seconds);
  const double strongest = steeringForce * ratedWeight_;
  const double driving =
      std::min(strongest, (std::sqrt(coasting * coasting + 4 * gain * allowed) - coasting) / (2 * gain));
  // Holding the tracks together, or slowing a turn, costs no power.
  motor.limit(target, target < 0 ? -driving : -strongest, target > 0 ? driving : strongest);
  return std::max(0.0, motor.impulse / seconds * lead);
}

/// Shifts gear, and sets the engine's motor from the power that steering leaves.
void RealisticDriveline::propel(const VehicleInput& input, const RigidState& body, double steeringPower,
                                DrivelineState& state, RunningGear& gear) const {
  const double seconds = gear.timeStep.seconds;
  const double speed = speedOf(meanMotor, gear);
  const double direction = signOf(input.throttle);
  const double groundSpeed = body.forwardSpeed();
  Motor& motor = gear.motors[EngineMotor];
  const double wanted = std::abs(input.throttle);
  const double power = spec_->powertrain.power;
  const double share = power > 0 ? std::max(0.0, 1 - steeringPower / power) : 0;

  // The load is the part of the last step's impulse that did not become momentum.
  const double gained =
      (gear.spec().mass + gear.towedMass) * (groundSpeed - std::exchange(state.lastGroundSpeed, groundSpeed)) +
      massOfTracks(gear.spec()) * (speed - std::exchange(state.lastTreadSpeed, speed));
  const double spent = direction * (motor.impulse - gained) / seconds;
  state.load += (spent - state.load) * seconds / loadSmoothingSeconds;
  const bool slipping = direction * groundSpeed < 0.85 * std::abs(speed);
  // That mean lags, so the slope and the resistance, which are known at once, set its least.
  const double least = direction > 0 ? forceFor(0, body, gear) + resistance(speed, gear) : 0;
  PowertrainState& engine = state.powertrain;
  powertrain_.update(engine,
                     {wanted, std::abs(speed), slipping ? infinity : std::max(state.load, least), wanted * share,
                      input.shift, input.automaticGears},
                     seconds);

  const double force =
      powertrain_.isShifting(engine) ? 0 : engine.throttle * share * powertrain_.pull(engine.gear, std::abs(speed));
  const double governed = direction < 0 ? spec_->reverseSpeed : spec_->topSpeed;
  const double fastest = std::min(powertrain_.fastest(engine.gear), governed);
  // Past the governed speed, the engine holds the tank back.
  const double retarding = fastest == governed && !input.towed ? engineBrakingForce * ratedWeight_ : 0;
  motor.limit(direction * fastest, direction > 0 ? -retarding : -force, direction < 0 ? retarding : force);
}

}  // namespace grouser
