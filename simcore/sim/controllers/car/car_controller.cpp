#include "simcore/sim/controllers/car/car_controller.h"

#include <tuple>

#include "simcore/core/prefetch.h"
#include "simcore/sim/controllers/turret.h"
#include "simcore/sim/controllers/vehicle_sizing.h"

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

/// The settings as a step needs them, close together. Forces are at the treads.
struct CarFigures {
  CarFigures(const CarSettings& settings, const VehicleSpec& spec)
      : lock(glm::radians(*settings.steeringAngle)),
        smoothing(1 - std::exp(-*settings.steeringSmoothing * stepSeconds)),
        topSpeed(*settings.topSpeed),
        reverseSpeed(settings.reverseSpeed),
        power(*settings.power),
        motor(*settings.motorTorque / spec.sides[0].wheels[0].radius),
        brake(*settings.brakeTorque / spec.sides[0].wheels[0].radius),
        handbrake(*settings.handbrakeTorque / spec.sides[0].wheels[0].radius),
        downforce(*settings.downforce / spec.mass),
        airDrag(carAirDrag * spec.bounds.size().x * spec.bounds.size().y) {}

  double lock, smoothing, topSpeed, reverseSpeed, power, motor, brake, handbrake, downforce, airDrag;
};

class CarController : public Controller {
 public:
  CarController(const CarSettings& settings, Body& body, std::shared_ptr<const RiggedModel> model)
      : body_(body),
        gear_(*body.gear()),
        steering_(gear_.spec()),
        figures_(settings, gear_.spec()),
        model_(std::move(model)),
        turretSettings_(settings.turret) {
    const auto isFront = [&](const WheelSpec& wheel) {
      return wheel.hub.z > 0.1 * gear_.spec().sides[0].wheels[0].hub.z;
    };
    int rear = 0;
    for (const SideSpec& side : gear_.spec().sides) {
      for (const WheelSpec& wheel : side.wheels) {
        const bool driven = settings.drive == Drive::All || isFront(wheel) == (settings.drive == Drive::Front);
        wheels_.push_back({static_cast<float>(wheel.hub.x), static_cast<float>(wheel.hub.z - steering_.pivot),
                           wheel.steers, driven, !isFront(wheel)});
        gear_.motors.push_back({wheel.shaft, wheel.shaft});
        rear += !isFront(wheel);
      }
    }
    figures_.handbrake /= std::max(rear, 1);
  }

  BodyKind kind() const override { return BodyKind::Car; }
  double pivot() const override { return steering_.pivot; }
  double topSpeed() const override { return figures_.topSpeed; }
  double tightestTurn() const override { return std::tan(figures_.lock) / steering_.wheelbase; }
  void prefetch() const override { grouser::prefetch(wheels_); }

  void drive(const Input& input, const BodyState& state) override {
    const double speed = state.forwardSpeed();
    const double keyLock =
        input.fromKeys ? std::atan(keyCornering * steering_.wheelbase / std::max(speed * speed, 1e-6)) : infinity;
    steer(-input.steer * std::min(figures_.lock, keyLock));
    if (input.aim) turret_.follow(turretSettings_, model_->chassis, state.pose.unapply(*input.aim));
    if (figures_.downforce > 0)
      body_.setVelocity(body_.velocity() - state.up() * (figures_.downforce * std::abs(speed) * stepSeconds),
                        body_.spin());
    const bool against = input.throttle * speed < 0 && std::abs(speed) > 2;
    const bool parked = input.throttle == 0 && std::abs(speed) < (input.brake > 0 ? 0.03 : holdingSpeed);
    const double brake = parked ? 1 : std::max(input.brake, against ? std::abs(input.throttle) : 0);
    const double braking = brake * figures_.brake + airResistance(speed);
    const double force = against ? 0 : input.throttle * pull(speed);
    const double target = input.throttle > 0 ? std::min(topSpeed(), std::max(speed, 0.0) + allowedSlip)
                                             : std::max(-figures_.reverseSpeed, std::min(speed, 0.0) - allowedSlip);
    // Each wheel works in proportion to its load, so none locks or spins before the others.
    const int count = static_cast<int>(wheels_.size());
    const auto loadOn = [&](int i) { return gear_.load(i) + 0.01 * gear_.spec().mass; };
    double total = 0;
    double driven = 0;
    for (int i = 0; i < count; ++i) {
      total += loadOn(i);
      driven += wheels_[i].driven ? loadOn(i) : 0;
    }
    const double forceByLoad = force / driven;
    const double brakingByLoad = braking / total;
    for (int i = 0; i < count; ++i) {
      const double own = wheels_[i].driven ? forceByLoad * loadOn(i) : 0;
      const double held = wheels_[i].rear ? input.handbrake * figures_.handbrake : 0;
      gear_.motors[i].limit(target, std::min(own, 0.0), std::max(own, 0.0));
      gear_.shafts[i].brake = static_cast<float>(brakingByLoad * loadOn(i) + held);
    }
  }

  Input inputFor(double acceleration, double curvature, const BodyState& state) const override {
    const double force = forceFor(acceleration, state, gear_) + airResistance(state.forwardSpeed());
    // Setting off downhill needs no power, but without a trace of throttle the car would hold itself.
    return {std::clamp(force / std::max(pull(state.forwardSpeed()), 1e-9), acceleration > 0 ? 1e-6 : 0.0, 1.0),
            std::clamp(-std::atan(static_cast<float>(curvature * steering_.wheelbase)) / figures_.lock, -1.0, 1.0),
            std::clamp(-force / std::max(figures_.brake, 1e-9), 0.0, 1.0)};
  }

  void publish(ActorSnapshot& actor) const override {
    actor.traverse = turret_.traverse;
    actor.elevation = turret_.elevation;
  }

  void copyStateFrom(const Controller& before) override {
    if (const auto* car = dynamic_cast<const CarController*>(&before))
      std::tie(angle_, turret_) = std::tie(car->angle_, car->turret_);
  }

 private:
  struct CarWheel {
    float x;
    float lever;  ///< Ahead of the pivot.
    bool steers, driven, rear;
  };

  double pull(double speed) const { return std::min(figures_.motor, figures_.power / std::max(std::abs(speed), 0.1)); }
  double airResistance(double speed) const { return figures_.airDrag * speed * speed; }

  /// Ackermann geometry: every axle points at the centre of the turn.
  void steer(double wanted) {
    angle_ += (wanted - angle_) * figures_.smoothing;
    const auto angle = static_cast<float>(angle_);
    const float across = std::sin(angle);
    const float along = std::cos(angle) * static_cast<float>(steering_.wheelbase);
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
      if (!wheels_[i].steers) continue;
      const Vec2f heading(along - across * wheels_[i].x, across * wheels_[i].lever);
      gear_.wheels()[i].heading = heading / std::max(glm::length(heading), 1e-20F);
    }
  }

  Body& body_;
  RunningGear& gear_;
  Steering steering_;
  CarFigures figures_;
  std::vector<CarWheel> wheels_;
  double angle_ = 0;  ///< Of a wheel in the middle of the front axle, in radians to the left.
  std::shared_ptr<const RiggedModel> model_;
  TurretSettings turretSettings_;
  Turret turret_;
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
