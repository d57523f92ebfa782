#include "simcore/sim/controllers/tank/realistic_drivetrain.h"

#include <utility>

#include "simcore/sim/controllers/tank/gearbox.h"
#include "simcore/sim/controllers/tank/tank_sizing.h"

namespace grouser {
namespace {

// Forces, over the tank's weight.
constexpr double firstGearForce = 1;
constexpr double steeringForce = 1.5;
constexpr double engineBrakingForce = 0.12;
/// Under throttle, steering may take this share of the power, which leaves the tank enough to keep moving.
constexpr double steeringShare = 0.7;
constexpr double secondsToFullSteer = 0.25;
/// Half of air's density times a drag coefficient of 1, in kg/m³.
constexpr double airDrag = 0.6;

class RealisticDrivetrain : public Drivetrain {
 public:
  RealisticDrivetrain(const TankSettings& settings, RunningGear& gear)
      : settings_(settings.realistic),
        gear_(gear),
        weight_(gear.spec().mass * gravity),
        power_(settings_.power.value_or(0) * settings_.efficiency),
        reverseSpeed_(settings.reverseSpeed.value_or(0)),
        topSpeed_(settings.topSpeed.value_or(0)),
        turnRate_(glm::radians(settings.turnRate.value_or(0))),
        gauge_(effectiveGauge(gear.spec())),
        gearbox_(settings_, std::max(topSpeed_, reverseSpeed_), firstGearForce * weight_) {
    gear_.motors = {meanMotor, meanMotor, leadMotor};
  }

  void drive(const Input& input, const BodyState& state) override {
    const double speed = speedOf(meanMotor, gear_);
    const double direction = input.throttle == 0 ? 0 : std::copysign(1.0, input.throttle);
    const double steeringPower = steer(input, state);
    propel(input, state.forwardSpeed(), direction, steeringPower);

    // Against the throttle the transmission brakes, so the tank neither rolls back on a hill nor reverses at speed.
    const double brakes = settings_.braking * gear_.spec().mass;
    const double held = direction != 0                       ? 0.7 * brakes
                        : std::abs(speed) < 0.04 * topSpeed_ ? brakes
                                                             : engineBrakingForce * weight_;
    gear_.motors[1].limit(0, direction > 0 ? 0 : -held, direction < 0 ? 0 : held);
    for (Shaft& belt : gear_.shafts) {
      belt.brake = static_cast<float>((input.brake * brakes + resistance(belt.speed)) / 2);
    }
  }

  Input inputFor(double acceleration, double curvature, const BodyState& state) const override {
    const double speed = state.forwardSpeed();
    const double force = forceFor(acceleration, state, gear_) + resistance(speed);
    // A trace of throttle keeps the engine from braking.
    return {std::clamp(force / std::max(gearbox_.pull(std::abs(speed)), 1e-9), 1e-3, 1.0),
            std::clamp(-curvature * speed / fastestTurn(speed), -1.0, 1.0),
            std::clamp(-force / std::max(settings_.braking * gear_.spec().mass, 1e-9), 0.0, 1.0)};
  }

  Readout readout() const override {
    const double speed = speedOf(meanMotor, gear_);
    return {speed < -0.01 ? -gearbox_.gear() : gearbox_.gear(), gearbox_.rpm(std::abs(speed))};
  }

  void copyStateFrom(const Readout& before, const Input& input) override {
    gearbox_.setGear(std::abs(before.gear));
    opening_ = std::abs(input.throttle);
    steer_ = input.throttle < 0 ? -input.steer : input.steer;
  }

 private:
  /// Of the tracks and the air. The solver adds the ground's.
  double resistance(double speed) const {
    const Vec3 size = gear_.spec().bounds.size();
    return weight_ * (settings_.rollingResistance + settings_.speedResistance * std::abs(speed)) +
           airDrag * size.x * size.y * speed * speed;
  }

  double fastestTurn(double speed) const {
    return std::min(turnRate_, settings_.cornering / std::max(std::abs(speed), 1e-6));
  }

  /// Returns the power that it takes. In reverse the tail swings the way the driver steers, as a car's does.
  double steer(const Input& input, const BodyState& state) {
    steer_ = moveToward(steer_, input.throttle < 0 ? -input.steer : input.steer, stepSeconds / secondsToFullSteer);
    Motor& motor = gear_.motors[2];
    const double lead = speedOf(leadMotor, gear_);
    const double target = steer_ * fastestTurn(state.forwardSpeed()) * gauge_ / 2 * (1 - input.brake);
    // The lead that this step's force may reach is counted in, or the first step of a turn would be free.
    const double allowed = power_ * (input.throttle != 0 ? steeringShare : 1);
    const double gain = stepSeconds / (2 * gear_.spec().shaftMass);
    const double load = std::abs(motor.impulse) / stepSeconds;
    const double pace = std::abs(lead) - gain * load;
    const double driving =
        std::min(steeringForce * weight_, (std::sqrt(pace * pace + 4 * gain * allowed) - pace) / (2 * gain));
    // Holding the belts together, or slowing a turn, costs no power.
    motor.limit(target, target < 0 ? -driving : -steeringForce * weight_,
                target > 0 ? driving : steeringForce * weight_);
    return std::max(0.0, motor.impulse / stepSeconds * lead);
  }

  void propel(const Input& input, double groundSpeed, double direction, double steeringPower) {
    const double speed = speedOf(meanMotor, gear_);
    Motor& motor = gear_.motors[0];
    const double wanted = std::abs(input.throttle);
    opening_ = wanted == 0 ? 0 : moveToward(opening_, wanted, stepSeconds / std::max(settings_.response, stepSeconds));
    const double share = power_ > 0 ? std::max(0.0, 1 - steeringPower / power_) : 0;

    // What the last step's force did not put into speed went into the load.
    const double gained = gear_.spec().mass * (groundSpeed - std::exchange(lastGroundSpeed_, groundSpeed)) +
                          2 * gear_.spec().shaftMass * (speed - std::exchange(lastSpeed_, speed));
    const double spent = direction * (motor.impulse - gained) / stepSeconds;
    load_ += (spent - load_) * stepSeconds / 0.2;
    const bool slipping = direction * groundSpeed < 0.85 * std::abs(speed);
    gearbox_.shift(std::abs(speed), slipping ? infinity : load_, wanted * share);

    const double force = opening_ * share * gearbox_.pull(std::abs(speed));
    const double fastest = std::min(gearbox_.fastest(), direction < 0 ? reverseSpeed_ : topSpeed_);
    // Past the governor's speed in top gear, the engine holds the tank back.
    const double retarding = fastest == (direction < 0 ? reverseSpeed_ : topSpeed_) ? engineBrakingForce * weight_ : 0;
    motor.limit(direction * fastest, direction > 0 ? -retarding : -force, direction < 0 ? retarding : force);
  }

  RealisticSettings settings_;
  RunningGear& gear_;
  double weight_;
  double power_;  ///< At the sprockets.
  double reverseSpeed_;
  double topSpeed_;
  double turnRate_;
  double gauge_;
  Gearbox gearbox_;
  double opening_ = 0;
  double steer_ = 0;
  double lastSpeed_ = 0;
  double lastGroundSpeed_ = 0;
  double load_ = 0;
};

}  // namespace

std::unique_ptr<Drivetrain> makeRealisticDrivetrain(const TankSettings& settings, RunningGear& gear) {
  return std::make_unique<RealisticDrivetrain>(settings, gear);
}

}  // namespace grouser
