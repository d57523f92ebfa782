// Engines, gearboxes and differentials, against their own equations.
#include "tests/support/test_track.h"

namespace grouser {
namespace {

class Drivetrain : public TestTrack {
 protected:
  Readout readout() const { return simulation->player()->controller->readout(); }
  double accelerationOver(double seconds, const Input& input) {
    const double before = state().forwardSpeed();
    run(seconds, input);
    return (state().forwardSpeed() - before) / seconds;
  }
  /// A car of 1,000 kg with 100 N·m at all revs up to 6,000, and two manual gears.
  void addPlainCar() {
    addCar(
        {"body.mass=1000", "drive=all", "aerodynamics.drag=0", "power=" + std::to_string(100 * 6000 * pi / 30),
         R"(engine={"torque_curve": [{"rpm": 1000, "torque": 1}, {"rpm": 6000, "torque": 1}], "inertia": 0.2, "response": 0})",
         R"(transmission={"kind": "clutch", "shifting": "manual", "ratios": [10, 5], "shift_time": 0.5})"});
  }
  static constexpr double rolling = 0.012 * 1000 * gravity;
};

TEST_F(Drivetrain, TorqueRatioAndInertiaGiveItsAccelerationAndItsRevs) {
  addPlainCar();
  run(3, {1});
  const auto massIn = [](double ratio) { return 1050 + 0.2 * ratio * ratio / (0.32 * 0.32); };
  EXPECT_NEAR(accelerationOver(1, {1}) / ((100 * 10 / 0.32 - rolling) / massIn(10)), 1, 0.03);
  EXPECT_NEAR(readout().rpm / (state().forwardSpeed() / 0.32 * 10 * 30 / pi), 1, 0.03);
  run(8, {1});
  EXPECT_EQ(readout().gear, 1);
  EXPECT_NEAR(readout().rpm, 6000, 1);
  EXPECT_LT(accelerationOver(0.4, {.throttle = 1, .shiftUp = true}), 0) << "The clutch is open";
  run(0.6, {.throttle = 1, .shiftUp = true});
  EXPECT_EQ(readout().gear, 2);
  EXPECT_NEAR(accelerationOver(1, {1}) / ((100 * 5 / 0.32 - rolling) / massIn(5)), 1, 0.03);
  run(0.1, {.throttle = 1, .shiftDown = true});
  EXPECT_EQ(readout().gear, 2) << "First gear would turn the engine too fast";
  run(1);
  const double braking = 0.2 * 100 * readout().rpm / 6000 * 5 / 0.32;
  EXPECT_NEAR(-accelerationOver(0.5, {}) / ((braking + rolling) / massIn(5)), 1, 0.03);
}

TEST_F(Drivetrain, AClutchGetsOutOfFirstGearOnSoftGround) {
  // A converter has no pause in its shifts, so its speed is what the power allows.
  const auto speedWith = [&](const std::string& kind, bool isTank) {
    reset(sand);
    isTank ? void(stage.addVehicle(standInTank())) : void(addCar({"class=lorry"}));
    stage.set((isTank ? "player.tank.realistic.transmission.kind=" : "player.car.transmission.kind=") + kind);
    run(60, {1});
    return state().forwardSpeed();
  };
  for (const bool isTank : {false, true}) EXPECT_GT(speedWith("clutch", isTank) / speedWith("converter", isTank), 0.75);
}

TEST_F(Drivetrain, AConverterMultipliesTheTorqueAtRest) {
  addPlainCar();
  stage.set("player.car.transmission.kind=converter");
  stage.set("player.car.transmission.stall_ratio=2");
  run(1);
  run(0.2, {1});
  const double before = state().forwardSpeed();
  const double acceleration = accelerationOver(0.2, {1});
  // The ratio falls to 1 where the wheels catch up with the engine, at 34% of its highest revs.
  const double ratio = 2 - (before + 0.1 * acceleration) / (0.34 * 6000 * pi / 30 * 0.32 / 10);
  EXPECT_NEAR(acceleration / ((ratio * 100 * 10 / 0.32 - rolling) / 1050), 1, 0.05);
}

TEST_F(Drivetrain, AnElectricMotorGivesItsPowerWithNoChangeOfGear) {
  addCar({"body.mass=1000", "aerodynamics.drag=0", "power=40000", "transmission.kind=electric"});
  run(6, {1});
  const double before = state().forwardSpeed();
  const double speed = before + accelerationOver(2, {1});
  EXPECT_NEAR((1050 * (speed - before) + rolling) * speed / 40000, 1, 0.03);
  EXPECT_EQ(readout().gear, 1);
}

TEST_F(Drivetrain, ItsTopSpeedIsWhereDragTakesItsPower) {
  addCar({"body.mass=1000", "power=30000", "aerodynamics.drag=0.4", "top_speed=100"});
  run(110, {1});
  const double speed = state().forwardSpeed();
  EXPECT_NEAR((0.6 * 0.4 * 0.85 * 1.8 * 1.5 * speed * speed + rolling) * speed / 30000, 1, 0.05);
}

TEST_F(Drivetrain, WithOneSideOnIceOnlyALockingDifferentialClimbs) {
  std::vector<double> climbed;
  for (const std::string kind : {"open", "limited_slip", "locked"}) {
    reset();
    const auto slope = [](double, double z) { return 0.2 * z; };
    stage.change([&](EditBuilder& edit) {
      edit.put(Terrain::generate({{}, {-8, 0, -32}, 0.5, 32, 256, {asphalt, ice}}, [&](double x, double z) {
        return TerrainSample{slope(x, z), x > 0 ? 1 : 0};
      }));
    });
    addCar(
        {"drive=all", "assists.traction_control=false", "transmission.locking=1", "transmission.differential=" + kind});
    run(1, {.brake = 1});
    run(3, {0.5});
    measured("metres climbed with " + kind, climbed.emplace_back(state().pose.position.z));
  }
  EXPECT_LT(climbed[0], 0.2);
  EXPECT_GT(climbed[1], 1);
  EXPECT_GT(climbed[2], 1);
}

TEST_F(Drivetrain, TractionControlKeepsTheTyresAtTheirPeak) {
  reset(ice);
  addCar({"drive=all", "tyres.rear_grip=1", "aerodynamics.drag=0", "transmission.differential=locked"});
  run(4, {1});
  EXPECT_NEAR(accelerationOver(2, {1}) / (0.1 * gravity), 1, 0.05);
}

TEST_F(Drivetrain, ATankSharesTheManualGearboxAndTheElectricMotor) {
  stage.addVehicle(standInTank());
  stage.set("player.tank.realistic.transmission.shifting=manual");
  run(10, {1});
  EXPECT_EQ(readout().gear, 1);
  const double inFirst = state().forwardSpeed();
  run(10, {.throttle = 1, .shiftUp = true});
  EXPECT_EQ(readout().gear, 2);
  EXPECT_GT(state().forwardSpeed(), 1.3 * inFirst);
  stage.set("player.tank.realistic.transmission.kind=electric");
  simulation.reset();
  run(20, {1});
  EXPECT_EQ(readout().gear, 1);
  EXPECT_GT(state().forwardSpeed(), 15);
}

}  // namespace
}  // namespace grouser
