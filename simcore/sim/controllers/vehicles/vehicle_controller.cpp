#include "simcore/sim/controllers/vehicles/vehicle_controller.h"

#include <cassert>

#include "simcore/sim/controllers/vehicles/car_sizing.h"
#include "simcore/sim/controllers/vehicles/tank_sizing.h"
#include "simcore/vehicle/mounts.h"

namespace grouser {
namespace {

class VehicleController : public Controller {
 public:
  VehicleController(Body& body, BodyKind kind, std::optional<GunSettings> gun)
      : body_(body), vehicle_(*body.vehicle()), kind_(kind), gun_(std::move(gun)) {}

  BodyKind kind() const override { return kind_; }

  void drive(const Input& input, const BodyState& state) override {
    VehicleInput own{input.throttle, input.steer, input.brake, input.handbrake, input.fromKeys};
    if (input.aim) own.aim = glm::conjugate(state.pose.rotation) * (*input.aim - state.pose.position);
    const RigidState rigid = rigidStateOf(body_, state);
    vehicle_.drive(own, rigid);
    if (const Vec3 pressed = vehicle_.downforceVelocity(rigid); pressed != Vec3(0))
      body_.setVelocity(body_.velocity() + pressed, body_.spin());
  }

  std::optional<Shot> shot() const override {
    if (!gun_) return {};
    const std::vector<MountSpec>& mounts = vehicle_.spec().mounts;
    const Ray barrel = barrelOf(mounts, vehicle_.mountAngles(), static_cast<int>(mounts.size()) - 1);
    return Shot{{barrel.origin / body_.pose().scale.x, barrel.direction}, *gun_};
  }

  Readout readout() const override { return {vehicle_.driveline().shownGear, vehicle_.driveline().rpm}; }

  void publish(ActorSnapshot& actor) const override {
    const VehicleSpec& spec = vehicle_.spec();
    const RunningGear& gear = vehicle_.gear();
    actor.mountAngles = vehicle_.mountAngles();
    for (const TrackSpec& track : spec.tracks)
      actor.trackTravel.push_back(gear.shafts[spec.wheelsOf(track)[0].shaft].travelled);
    const double yawRate = glm::dot(actor.spin, actor.up());
    actor.weight = spec.mass * gravity;
    actor.wheels.reserve(gear.wheels.size());
    for (int i = 0; i < std::ssize(gear.wheels); ++i) {
      const WheelState& wheel = gear.wheels[i];
      const Shaft& shaft = gear.shafts[spec.wheels[i].shaft];
      actor.wheels.push_back({wheel.lift, wheel.steer(), spec.isTracked() ? 0 : shaft.travelled,
                              gear.load(i) / actor.weight, wheel.grounded});
      const double slip = shaft.speed * wheel.heading.x - (actor.forwardSpeed() - yawRate * spec.wheels[i].planeX());
      if (wheel.grounded && std::abs(slip) > std::abs(actor.slip)) actor.slip = slip;
    }
  }

 private:
  Body& body_;
  Vehicle& vehicle_;
  BodyKind kind_;
  std::optional<GunSettings> gun_;
};

/// One that the level has below the ground starts on it.
Body& addVehicleBody(const Spawn& spawn, const VehicleSpec& spec, Id layer) {
  Transform pose = spawn.look.world;
  const Land& land = spawn.physics.ground().land;
  if (land.terrain->covers(pose.position)) pose.position.y = std::max(pose.position.y, land.groundAt(pose.position).y);
  pose.position += pose.rotation * upward * spec.restHeight;
  return spawn.physics.addVehicle(spawn.entity.id, pose, spec, filterFor(spawn.level.settings(), layer));
}

}  // namespace

std::unique_ptr<Controller> makeVehicleController(const Spawn& spawn) {
  const Chassis& chassis = spawn.look.model->chassis;
  if (!chassis.drivable()) return nullptr;
  if (const auto* given = spawn.entity.get<TankSettings>()) {
    TankSettings tank = *given;
    const VehicleSpec spec = sizeTank(tank, chassis, spawn.look.world.scale.x);
    return std::make_unique<VehicleController>(addVehicleBody(spawn, spec, tank.body.layer), BodyKind::Tank, tank.gun);
  }
  if (const auto* given = spawn.entity.get<CarSettings>()) {
    CarSettings car = *given;
    const VehicleSpec spec = sizeCar(car, chassis, spawn.look.world.scale.x);
    return std::make_unique<VehicleController>(addVehicleBody(spawn, spec, car.body.layer), BodyKind::Car,
                                               std::nullopt);
  }
  return nullptr;
}

}  // namespace grouser
