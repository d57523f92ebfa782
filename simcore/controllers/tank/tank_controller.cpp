#include "simcore/controllers/tank/tank_controller.h"

#include "simcore/controllers/vehicle_pose.h"
#include "simcore/controllers/vehicle_sizing.h"
#include "simcore/level/tank_settings.h"

namespace grouser {
namespace {

class TankController : public Controller {
 public:
  TankController(TankSettings settings, Appearance look, RunningGear& gear)
      : settings_(std::move(settings)), look_(std::move(look)), gear_(gear) {
    gear_.solver.motors = {{0, 1, 0.5F, 0.5F}, {0, 1, 0.5F, -0.5F}};
  }

  BodyKind kind() const override { return BodyKind::Tank; }

  void drive(const Input& input, const BodyState& state) override {
    const double speed = state.forwardSpeed();
    const double weight = gear_.spec().mass * gravity;
    const bool against = input.throttle * speed < -0.3;
    const bool idle = input.throttle == 0 && input.steer == 0;
    const double brake = std::max(input.brake, against ? std::abs(input.throttle)
                                               : idle  ? (std::abs(speed) < 0.5 ? 1 : 0.3)
                                                       : 0);
    for (Spinner& belt : gear_.solver.spinners) belt.brake = static_cast<float>(0.4 * weight * brake);
    Motor& drive = gear_.solver.motors[0];
    drive.target = static_cast<float>(input.throttle > 0   ? settings_.topSpeed
                                      : input.throttle < 0 ? -settings_.reverseSpeed
                                                           : 0);
    drive.maxForce = static_cast<float>(input.throttle == 0 ? 0.3 * weight : std::abs(input.throttle) * pull(speed));
    drive.minForce = -drive.maxForce;
    Motor& steering = gear_.solver.motors[1];
    const double gauge = gear_.spec().sides[0].x - gear_.spec().sides[1].x;
    steering.target =
        static_cast<float>(input.steer * (input.throttle < 0 ? -1 : 1) * glm::radians(settings_.turnRate) * gauge);
    steering.maxForce = static_cast<float>(weight);
    steering.minForce = -steering.maxForce;
  }

  Input inputFor(double acceleration, double curvature, const BodyState& state) const override {
    const double speed = state.forwardSpeed();
    return {std::clamp(acceleration * gear_.spec().mass / pull(speed), 0.0, 1.0),
            std::clamp(-curvature * speed / glm::radians(settings_.turnRate), -1.0, 1.0),
            std::clamp(-acceleration / 8, 0.0, 1.0)};
  }

  std::vector<NodePose> pose() const override { return poseRunningGear(*look_.model, look_.world.scale.x, gear_); }

 private:
  double pull(double speed) const {
    const double mass = gear_.spec().mass;
    return std::min(0.7 * mass * gravity, settings_.power.value_or(20 * mass) / std::max(std::abs(speed), 0.1));
  }

  TankSettings settings_;
  Appearance look_;
  RunningGear& gear_;
};

}  // namespace

std::unique_ptr<Controller> makeTank(const Spawn& spawn) {
  const auto* settings = spawn.entity.get<TankSettings>();
  if (!settings || !spawn.look.model->chassis.drivable()) return nullptr;
  VehicleSpec spec =
      sizeVehicle(spawn.look.model->chassis, spawn.look.world.scale.x, true, settings->body, settings->suspension);
  spec.grip = settings->grip;
  return std::make_unique<TankController>(*settings, spawn.look, spawn.addVehicle(spec, settings->body.layer));
}

}  // namespace grouser
