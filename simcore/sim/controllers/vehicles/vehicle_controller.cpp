#include "simcore/sim/controllers/vehicles/vehicle_controller.h"

#include <cassert>

#include "simcore/level/tank_settings.h"
#include "simcore/sim/controllers/vehicles/sized_vehicle.h"
#include "simcore/vehicle/mounts.h"

namespace grouser {
namespace {

/// The gun that fires is the first.
int mainGunOf(const Vehicle& vehicle) {
  const std::vector<MountSpec>& mounts = vehicle.spec().mounts;
  const auto gun = std::ranges::find(mounts, MountAxis::Elevation, &MountSpec::axis);
  assert(gun != mounts.end());
  return static_cast<int>(gun - mounts.begin());
}

Ray gunBarrelOf(const Vehicle& vehicle) {
  return barrelOf(vehicle.spec().mounts, vehicle.mountAngles(), mainGunOf(vehicle));
}

class VehicleController : public Controller {
 public:
  VehicleController(Body& body, BodyKind kind, std::optional<GunSettings> gun)
      : body_(body), vehicle_(*body.vehicle()), kind_(kind), gun_(std::move(gun)) {}

  BodyKind kind() const override { return kind_; }

  void drive(const Input& input, const BodyState& state) override {
    const RigidState rigid = rigidStateOf(body_, state);
    const double steering = vehicle_.driveline().steeringAngle;
    vehicle_.drive(vehicleInputOf(input, vehicle_, state.pose, gun_ ? &*gun_ : nullptr), rigid);
    constexpr double settledSteering = 1e-4;  // Radians in a step.
    if (std::abs(vehicle_.driveline().steeringAngle - steering) > settledSteering) body_.wake();
    if (input.aim) body_.poseMounts();
    if (const Vec3 pressed = vehicle_.airVelocity(rigid); pressed != Vec3(0))
      body_.setVelocity(body_.velocity() + pressed, body_.spin());
  }

  std::optional<Shot> shot() const override {
    if (!gun_) return {};
    const Ray barrel = gunBarrelOf(vehicle_);
    return Shot{{barrel.origin / body_.pose().scale.x, barrel.direction},
                *gun_,
                vehicle_.spec().mounts[mainGunOf(vehicle_)].length};
  }

  Readout readout() const override { return {vehicle_.driveline().shownGear, vehicle_.driveline().rpm}; }

  void publish(ActorSnapshot& actor) const override { publishVehicle(vehicle_, actor); }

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

/// A shell that flies for the time t falls g t²/2 below the line of the barrel, so the gun points that far above the
/// aim. The time is the distance to that higher point over the muzzle speed, and a few rounds find both.
Vec3 raisedForDrop(const Vec3& aim, const Vec3& muzzle, double muzzleSpeed) {
  const double range = glm::distance(aim, muzzle);
  Vec3 raised = aim;
  for (int i = 0; i < 6; ++i) {
    const double seconds = glm::distance(raised, muzzle) / std::max(muzzleSpeed, 1e-3);
    // Out of range, 45° throws it furthest.
    raised.y = aim.y + std::min(gravity * seconds * seconds / 2, range);
  }
  return raised;
}

VehicleInput vehicleInputOf(const Input& input, const Vehicle& vehicle, const Transform& pose, const GunSettings* gun) {
  VehicleInput own{input.throttle,
                   input.steer,
                   input.brake,
                   input.handbrake,
                   input.fromKeys,
                   {},
                   static_cast<int>(input.shiftUp) - static_cast<int>(input.shiftDown),
                   input.automaticGears,
                   input.towed};
  if (!input.aim) return own;
  const Vec3 aim =
      gun && gun->allowsForDrop
          ? raisedForDrop(*input.aim, pose.position + pose.rotation * gunBarrelOf(vehicle).origin, gun->muzzleSpeed)
          : *input.aim;
  own.aim = glm::conjugate(pose.rotation) * (aim - pose.position);
  return own;
}

void publishVehicle(const Vehicle& vehicle, ActorSnapshot& actor) {
  actor.readout = {vehicle.driveline().shownGear, vehicle.driveline().rpm};
  const VehicleSpec& spec = vehicle.spec();
  const RunningGear& gear = vehicle.gear();
  actor.mountAngles = vehicle.mountAngles();
  for (const TrackSpec& track : spec.tracks)
    actor.trackTravel.push_back(gear.shafts[spec.wheelsOf(track)[0].shaft].travelled);
  actor.weight = spec.mass * gravity;
  actor.wheels.reserve(gear.wheels.size());
  for (int i = 0; i < std::ssize(gear.wheels); ++i) {
    if (spec.wheels[i].isLandingLeg) continue;
    const WheelState& wheel = gear.wheels[i];
    const Shaft& shaft = gear.shafts[spec.wheels[i].shaft];
    actor.wheels.push_back({wheel.lift, wheel.steer(), spec.isOnTrack(spec.wheels[i]) ? 0 : shaft.travelled,
                            gear.load(i) / actor.weight, wheel.grounded});
    const double slip = shaft.speed - gear.contacts[i].speed.x;
    if (wheel.grounded && std::abs(slip) > std::abs(actor.slip)) actor.slip = slip;
  }
}

std::unique_ptr<Controller> makeVehicleController(const Spawn& spawn) {
  const std::optional<SizedVehicle> sized = sizeVehicle(spawn.entity, spawn.look);
  if (!sized) return nullptr;
  const auto* tank = sized->entity.get<TankSettings>();
  return std::make_unique<VehicleController>(addVehicleBody(spawn, sized->spec, sized->layer), sized->kind,
                                             tank ? std::optional(tank->gun) : std::nullopt);
}

}  // namespace grouser
