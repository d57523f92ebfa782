#include "simcore/controllers/car/car_controller.h"

#include <tuple>

#include "simcore/controllers/turret.h"
#include "simcore/controllers/vehicle_pose.h"
#include "simcore/controllers/vehicle_sizing.h"

namespace grouser {
namespace {

/// Traction control lets a tread run this much faster than the car, in m/s.
constexpr double allowedSlip = 2.5;
/// Slower than this, in m/s, a car without throttle holds itself.
constexpr double holdingSpeed = 0.25;
/// Half of air's density times a drag coefficient of 0.35, in kg/m³.
constexpr double carAirDrag = 0.21;
/// A key asks for no more lock than gives this sideways acceleration, in m/s².
constexpr double keyCornering = 8;

/// The wheels that steer do so about the mean of the others.
struct Steering {
  explicit Steering(const VehicleSpec& spec) {
    double count = 0;
    for (const WheelSpec& wheel : spec.sides[0].wheels) {
      if (!wheel.steers) pivot += (wheel.hub.z - pivot) / ++count;
    }
    for (const WheelSpec& wheel : spec.sides[0].wheels)
      wheelbase = std::max(wheelbase, std::abs(wheel.hub.z - pivot) * (wheel.steers ? 1 : 0.5));
  }

  double pivot = 0;
  double wheelbase = 1e-3;  ///< To the furthest axle that steers.
};

class CarController : public Controller {
 public:
  CarController(CarSettings settings, Body& body, std::shared_ptr<const RiggedModel> model)
      : settings_(std::move(settings)),
        body_(body),
        gear_(*body.gear()),
        steering_(gear_.spec()),
        radius_(gear_.spec().sides[0].wheels[0].radius),
        lock_(glm::radians(*settings_.steeringAngle)),
        model_(std::move(model)) {
    for (const SideSpec& side : gear_.spec().sides) {
      for (const WheelSpec& wheel : side.wheels) {
        wheels_.push_back(wheel);
        gear_.solver.motors.push_back({wheel.spinner, wheel.spinner});
      }
    }
  }

  BodyKind kind() const override { return BodyKind::Car; }
  double pivot() const override { return steering_.pivot; }
  double topSpeed() const override { return *settings_.topSpeed; }
  double tightestTurn() const override { return std::tan(lock_) / steering_.wheelbase; }

  void drive(const Input& input, const BodyState& state) override {
    const double speed = state.forwardSpeed();
    const double keyLock = std::atan(keyCornering * steering_.wheelbase / std::max(speed * speed, 1e-6));
    steer(-input.steer * (input.fromKeys ? std::min(lock_, keyLock) : lock_));
    if (input.aim) turret_.follow(settings_.turret, model_->chassis, state.pose.unapply(*input.aim));
    if (*settings_.downforce > 0) {
      body_.setVelocity(
          body_.velocity() - state.up() * (*settings_.downforce * std::abs(speed) * stepSeconds / gear_.spec().mass),
          body_.spin());
    }
    const bool against = input.throttle * speed < 0 && std::abs(speed) > 2;
    const bool parked = input.throttle == 0 && std::abs(speed) < (input.brake > 0 ? 0.03 : holdingSpeed);
    const double brake = std::max({input.brake, against ? std::abs(input.throttle) : 0, parked ? 1.0 : 0.0});
    const double braking = brake * *settings_.brakeTorque / radius_ + airResistance(speed);
    const double force = against ? 0 : input.throttle * pull(speed);
    const double target = input.throttle > 0 ? std::min(topSpeed(), std::max(speed, 0.0) + allowedSlip)
                                             : std::max(-settings_.reverseSpeed, std::min(speed, 0.0) - allowedSlip);
    // Each wheel works in proportion to its load, so none locks or spins before the others.
    const int count = static_cast<int>(wheels_.size());
    const auto loadOn = [&](int i) { return gear_.load(i) + 0.01 * gear_.spec().mass; };
    double total = 0;
    double driven = 0;
    int rear = 0;
    for (int i = 0; i < count; ++i) {
      total += loadOn(i);
      driven += isDriven(i) ? loadOn(i) : 0;
      rear += !isFront(i);
    }
    for (int i = 0; i < count; ++i) {
      const double own = isDriven(i) ? force * loadOn(i) / driven : 0;
      const double held = isFront(i) ? 0 : input.handbrake * *settings_.handbrakeTorque / (radius_ * rear);
      gear_.solver.motors[i].limit(target, std::min(own, 0.0), std::max(own, 0.0));
      gear_.solver.spinners[i].brake = static_cast<float>(braking * loadOn(i) / total + held);
    }
  }

  Input inputFor(double acceleration, double curvature, const BodyState& state) const override {
    const double force = forceFor(acceleration, state, gear_) + airResistance(state.forwardSpeed());
    // Setting off downhill needs no power, but without a trace of throttle the car would hold itself.
    return {std::clamp(force / std::max(pull(state.forwardSpeed()), 1e-9), acceleration > 0 ? 1e-6 : 0.0, 1.0),
            std::clamp(-std::atan(curvature * steering_.wheelbase) / lock_, -1.0, 1.0),
            std::clamp(-force * radius_ / std::max(*settings_.brakeTorque, 1e-9), 0.0, 1.0)};
  }

  void pose(Instance& instance) const override {
    poseRunningGear(instance, gear_);
    if (model_->chassis.turretPivot || model_->chassis.gunPivot) turret_.pose(model_->chassis, instance.pose);
  }

  void carryOn(const Controller& before) override {
    if (const auto* car = dynamic_cast<const CarController*>(&before))
      std::tie(angle_, turret_) = std::tie(car->angle_, car->turret_);
  }

 private:
  bool isFront(int wheel) const { return wheels_[wheel].hub.z > 0.1 * wheels_[0].hub.z; }

  bool isDriven(int wheel) const {
    return settings_.drive == Drive::All || isFront(wheel) == (settings_.drive == Drive::Front);
  }

  double pull(double speed) const {
    return std::min(*settings_.motorTorque / radius_, *settings_.power / std::max(std::abs(speed), 0.1));
  }

  double airResistance(double speed) const {
    const Vec3 size = gear_.spec().bounds.size();
    return carAirDrag * size.x * size.y * speed * speed;
  }

  /// Ackermann geometry: every axle points at the centre of the turn.
  void steer(double wanted) {
    angle_ += (wanted - angle_) * (1 - std::exp(-*settings_.steeringSmoothing * stepSeconds));
    const double curvature = std::tan(angle_) / steering_.wheelbase;
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
      if (!wheels_[i].steers) continue;
      gear_.wheels()[i].steer = static_cast<float>(
          std::atan2(curvature * (wheels_[i].hub.z - steering_.pivot), 1 - curvature * wheels_[i].hub.x));
    }
  }

  CarSettings settings_;

  Body& body_;
  RunningGear& gear_;
  Steering steering_;
  double radius_;
  double lock_;
  std::vector<WheelSpec> wheels_;
  std::shared_ptr<const RiggedModel> model_;
  Turret turret_;
  double angle_ = 0;  ///< Of a wheel in the middle of the front axle, in radians to the left.
};

}  // namespace

VehicleSpec sizeCar(CarSettings& settings, const Chassis& chassis, double scale) {
  VehicleSpec spec = sizeVehicle(chassis, scale, false, settings.body, settings.suspension);
  spec.grip = settings.grip;
  const bool slow = settings.preset == CarPreset::SlowTownCar;
  if (settings.drive == Drive::Auto) settings.drive = slow ? Drive::Rear : Drive::All;
  fill(settings.topSpeed, topSpeedOf(settings));
  fill(settings.downforce, slow ? 100.0 : 0.0);
  fill(settings.steeringSmoothing, slow ? 5.0 : 12.0);
  // A long vehicle has more lock, as a real one does, so that its front axle can follow a lane round a corner.
  constexpr double cornerRadius = 6;
  fill(settings.steeringAngle,
       slow ? 60
            : std::clamp(glm::degrees(std::asin(std::min(Steering(spec).wheelbase / cornerRadius, 1.0))), 38.0, 57.0));
  const double weightTorque = spec.mass * gravity * spec.sides[0].wheels[0].radius;
  fill(settings.power, spec.mass * (spec.bounds.size().z > 6 ? 25 : 55));
  fill(settings.motorTorque, 0.5 * weightTorque);
  fill(settings.brakeTorque, 0.8 * weightTorque);
  fill(settings.handbrakeTorque, 0.7 * weightTorque);
  return spec;
}

double laneRadiusOf(CarSettings settings, const Chassis& chassis, double scale) {
  const VehicleSpec spec = sizeCar(settings, chassis, scale);
  const Steering steering(spec);
  return std::hypot(steering.wheelbase / std::tan(glm::radians(*settings.steeringAngle)),
                    guideOf(spec) - steering.pivot);
}

std::unique_ptr<Controller> makeCar(const Spawn& spawn) {
  if (!spawn.entity.get<CarSettings>() || !spawn.look.model->chassis.drivable()) return nullptr;
  CarSettings settings = *spawn.entity.get<CarSettings>();
  const VehicleSpec spec = sizeCar(settings, spawn.look.model->chassis, spawn.look.world.scale.x);
  return std::make_unique<CarController>(settings, spawn.addVehicle(spec, settings.body.layer), spawn.look.model);
}

}  // namespace grouser
