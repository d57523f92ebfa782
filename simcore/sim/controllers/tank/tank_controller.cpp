#include "simcore/sim/controllers/tank/tank_controller.h"

#include "simcore/core/prefetch.h"
#include "simcore/sim/controllers/tank/arcade_drivetrain.h"
#include "simcore/sim/controllers/tank/realistic_drivetrain.h"
#include "simcore/sim/controllers/tank/tank_sizing.h"
#include "simcore/sim/controllers/turret.h"

namespace grouser {
namespace {

class TankController : public Controller {
 public:
  TankController(const TankSettings& given, const TankSettings& sized, Appearance look, RunningGear& gear)
      : turretSettings_(given.turret),
        gun_(sized.gun),
        topSpeed_(sized.topSpeed.value_or(0)),
        look_(std::move(look)),
        drivetrain_(
            (sized.handling == Handling::Arcade ? makeArcadeDrivetrain : makeRealisticDrivetrain)(sized, gear)) {}

  BodyKind kind() const override { return BodyKind::Tank; }
  double topSpeed() const override { return topSpeed_; }

  void prefetch() const override {
    grouser::prefetch(this, sizeof *this);
    grouser::prefetch(drivetrain_.get(), 384);
  }

  void drive(const Input& input, const BodyState& state) override {
    input_ = input;
    drivetrain_->drive(input, state);
    if (input.aim) turret_.follow(turretSettings_, look_.model->chassis, state.pose.unapply(*input.aim));
    readout_ = drivetrain_->readout();
  }

  Input inputFor(double acceleration, double curvature, const BodyState& state) const override {
    return drivetrain_->inputFor(acceleration, curvature, state);
  }

  std::optional<Shot> shot() const override { return Shot{turret_.barrel(look_.model->chassis), gun_}; }
  Readout readout() const override { return readout_; }

  void publish(ActorSnapshot& actor) const override {
    actor.traverse = turret_.traverse;
    actor.elevation = turret_.elevation;
  }

  void copyStateFrom(const Controller& before) override {
    const auto* tank = dynamic_cast<const TankController*>(&before);
    if (!tank) return;
    turret_ = tank->turret_;
    drivetrain_->copyStateFrom(tank->readout_, tank->input_);
  }

 private:
  TurretSettings turretSettings_;
  GunSettings gun_;
  double topSpeed_;
  Appearance look_;
  std::unique_ptr<Drivetrain> drivetrain_;
  Turret turret_;
  Input input_;
  Readout readout_;
};

}  // namespace

std::unique_ptr<Controller> makeTank(const Spawn& spawn) {
  const auto* given = spawn.entity.get<TankSettings>();
  if (!given || !spawn.look.model->chassis.drivable()) return nullptr;
  TankSettings sized = *given;
  const VehicleSpec spec = sizeTank(sized, spawn.look.model->chassis, spawn.look.world.scale.x);
  return std::make_unique<TankController>(*given, sized, spawn.look, *spawn.addVehicle(spec, sized.body.layer).gear());
}

}  // namespace grouser
