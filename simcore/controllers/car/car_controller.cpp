#include "simcore/controllers/car/car_controller.h"

#include "simcore/controllers/vehicle_pose.h"
#include "simcore/controllers/vehicle_sizing.h"

namespace grouser {
namespace {

constexpr double wattsPerKilogram = 55;
/// The most pull that the lowest gear gives, over the weight.
constexpr double firstGearPull = 0.5;
/// Traction control lets a tread run this much faster than the car, in m/s.
constexpr double allowedSlip = 2.5;
/// Slower than this, in m/s, a car without throttle holds itself.
constexpr double holdingSpeed = 0.25;

class CarController : public Controller {
 public:
  CarController(CarSettings settings, Appearance look, RunningGear& gear)
      : settings_(std::move(settings)), look_(std::move(look)), gear_(gear) {
    for (const SideSpec& side : gear_.spec().sides) {
      for (const WheelSpec& wheel : side.wheels) {
        hubs_.push_back(wheel.hub);
        gear_.solver.motors.push_back({wheel.spinner, wheel.spinner});
      }
    }
    // The axles ahead of the middle steer, about the mean of the others.
    double rearCount = 0;
    double front = 0;
    for (const Vec3& hub : hubs_) {
      front = std::max(front, hub.z);
      if (!steers(hub)) pivot_ += (hub.z - pivot_) / ++rearCount;
    }
    wheelbase_ = std::max(front - pivot_, 1e-3);
  }

  BodyKind kind() const override { return BodyKind::Car; }
  double pivot() const override { return pivot_; }

  void drive(const Input& input, const BodyState& state) override {
    steer(input.steer);
    const double speed = state.forwardSpeed();
    const bool against = input.throttle * speed < 0 && std::abs(speed) > 2;
    const bool parked = input.throttle == 0 && std::abs(speed) < holdingSpeed;
    const double brake = std::max({input.brake, against ? std::abs(input.throttle) : 0, parked ? 1.0 : 0.0});
    const double force = against ? 0 : input.throttle * pull(speed);
    const double target = input.throttle > 0 ? std::min(settings_.topSpeed, std::max(speed, 0.0) + allowedSlip)
                                             : std::max(-settings_.reverseSpeed, std::min(speed, 0.0) - allowedSlip);
    // Each wheel works in proportion to its load, so none locks or spins before the others.
    const int count = static_cast<int>(hubs_.size());
    const double least = 0.01 * gear_.spec().mass;
    double total = 0;
    for (int i = 0; i < count; ++i) total += gear_.load(i) + least;
    for (int i = 0; i < count; ++i) {
      const double share = (gear_.load(i) + least) / total;
      gear_.solver.motors[i].limit(target, std::min(force, 0.0) * share, std::max(force, 0.0) * share);
      gear_.solver.spinners[i].brake = static_cast<float>(brake * settings_.braking * gear_.spec().mass * share);
    }
  }

  Input inputFor(double acceleration, double curvature, const BodyState& state) const override {
    const double force = forceFor(acceleration, state, gear_);
    return {std::clamp(force / std::max(pull(state.forwardSpeed()), 1e-9), 0.0, 1.0),
            std::clamp(-std::atan(curvature * wheelbase_) / glm::radians(settings_.steeringAngle), -1.0, 1.0),
            std::clamp(-force / std::max(settings_.braking * gear_.spec().mass, 1e-9), 0.0, 1.0)};
  }

  void pose(Instance& instance) const override {
    instance.pose = poseRunningGear(*look_.model, look_.world.scale.x, gear_);
  }

  void carryOn(const Controller& before) override {
    if (const auto* car = dynamic_cast<const CarController*>(&before)) angle_ = car->angle_;
  }

 private:
  bool steers(const Vec3& hub) const { return hub.z > 0.1 * gear_.spec().sides[0].wheels[0].hub.z; }

  double pull(double speed) const {
    const double mass = gear_.spec().mass;
    return std::min(firstGearPull * mass * gravity, settings_.power.value_or(0) / std::max(std::abs(speed), 0.1));
  }

  /// Ackermann geometry: every axle points at the centre of the turn.
  void steer(double wanted) {
    angle_ = moveToward(angle_, -wanted * glm::radians(settings_.steeringAngle),
                        glm::radians(settings_.steeringRate) * stepSeconds);
    const double curvature = std::tan(angle_) / wheelbase_;
    for (std::size_t i = 0; i < hubs_.size(); ++i) {
      if (!steers(hubs_[i])) continue;
      gear_.wheels()[i].steer =
          static_cast<float>(std::atan2(curvature * (hubs_[i].z - pivot_), 1 - curvature * hubs_[i].x));
    }
  }

  CarSettings settings_;
  Appearance look_;
  RunningGear& gear_;
  std::vector<Vec3> hubs_;
  double pivot_ = 0;
  double wheelbase_ = 0;
  double angle_ = 0;  ///< Of a wheel in the middle of the front axle, in radians to the left.
};

}  // namespace

VehicleSpec sizeCar(CarSettings& settings, const Chassis& chassis, double scale) {
  VehicleSpec spec = sizeVehicle(chassis, scale, false, settings.body, settings.suspension);
  spec.grip = settings.grip;
  fill(settings.power, wattsPerKilogram * spec.mass);
  return spec;
}

std::unique_ptr<Controller> makeCar(const Spawn& spawn) {
  if (!spawn.entity.get<CarSettings>() || !spawn.look.model->chassis.drivable()) return nullptr;
  CarSettings settings = *spawn.entity.get<CarSettings>();
  const VehicleSpec spec = sizeCar(settings, spawn.look.model->chassis, spawn.look.world.scale.x);
  return std::make_unique<CarController>(settings, spawn.look, spawn.addVehicle(spec, settings.body.layer));
}

}  // namespace grouser
