#include <utility>

#include "simcore/sim/automatic_values.h"
#include "simcore/sim/controllers/vehicles/tank_sizing.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;

TEST(Gearbox, OnAnyHillItChangesUpAndThenStays) {
  for (int percent = 0; percent <= 60; percent += 3) {
    Stage stage;
    stage.shapeGround(
        4096, 64, [&](double, double z) { return z * percent / 100; }, asphalt);
    stage.addVehicle(standInTank());
    const auto simulation = stage.play();
    int gear = 1;
    int downshifts = 0;
    drive(*simulation, 60, {1}, [&] {
      const int now = simulation->player()->controller->readout().gear;
      downshifts += now < std::exchange(gear, now);
    });
    EXPECT_EQ(downshifts, 0) << percent << "%";
    EXPECT_GT(simulation->player()->state.forwardSpeed(), 1) << percent << "%";
    EXPECT_EQ(gear == 6, simulation->player()->state.forwardSpeed() > 17) << percent << "%";
  }
}

TEST(RealisticTank, NeverUsesMoreThanItsRatedPower) {
  Stage stage;
  stage.addVehicle(standInTank());
  stage.set("player.tank.realistic.power=400000");
  const auto simulation = stage.play();
  const RunningGear& gear = *simulation->player()->body->gear();
  for (const Input& input : {Input{0, 1}, Input{1}, Input{1, -1}, Input{-1, 0.5}}) {
    double work = 0;
    drive(*simulation, 8, input, [&] {
      for (const Motor& motor : gear.motors) work += std::max(0.0, motor.impulse * speedOf(motor, gear));
    });
    EXPECT_THAT(work / 8 / (400000 * 0.75), testing::AllOf(testing::Le(1.0), testing::Gt(0.3)));
  }
}

TEST(RealisticTank, ReachesItsReverseSpeedAndSteersThereAsACarDoes) {
  Stage stage;
  stage.addVehicle(standInTank());
  stage.set("player.tank.reverse_speed=4");
  const auto simulation = stage.play();
  const BodyState& state = simulation->player()->state;
  drive(*simulation, 6, {-1});
  EXPECT_NEAR(state.forwardSpeed(), -4, 0.02);
  drive(*simulation, 3, {-1, 0.5});
  EXPECT_LT(state.pose.position.x, -1);
  EXPECT_GT(state.spin.y, 0.1);
}

TEST(RealisticTank, AHigherTopSpeedNeverMakesItSlower) {
  for (const Id material : {asphalt, soil, sand}) {
    double fastest = 0;
    for (const int topSpeed : {15, 20, 25, 35, 50}) {
      Stage stage;
      stage.shapeGround(
          8192, 128, [](double, double) { return 0; }, material);
      stage.addVehicle(standInTank());
      stage.set("player.tank.top_speed=" + std::to_string(topSpeed));
      const auto simulation = stage.play();
      drive(*simulation, 120, {1});
      const double speed = simulation->player()->state.forwardSpeed();
      EXPECT_GT(speed, 0.97 * fastest) << topSpeed << " m/s on " << material.value;
      fastest = std::max(fastest, speed);
    }
  }
}

TEST(Presets, SetTheAutomaticFieldsOnly) {
  Stage stage;
  const Id id = stage.addVehicle(standInTank());
  const auto sized = [&] {
    return *withAutomaticValues(stage.level, stage.models(), *stage.level.entity(id)).get<TankSettings>();
  };
  for (const auto& [preset, mass] :
       {std::pair("light_carrier", 10400), {"medium_tank", 32000}, {"main_battle_tank", 55000}, {"robot", 50}}) {
    stage.set(std::string("player.tank.preset=") + preset);
    EXPECT_EQ(sized().body.mass, mass);
  }
  stage.set("player.tank.body.mass=100");
  EXPECT_EQ(sized().realistic.power, 800);
}

TEST(ArcadeTorques, EachBranchGivesItsRatios) {
  const ArcadeDrivelineSpec settings = arcadeDrivelineOf({.arcade = {.throttleInTurns = 0}});
  const auto expect = [&](const VehicleInput& input, int travel, Vec2 drive, Vec2 brake, double sideGrip) {
    const ArcadeTorques torques = arcadeTorques(settings, input, travel);
    EXPECT_THAT(torques.drive, ElementsAre(DoubleEq(drive.x), DoubleEq(drive.y)));
    EXPECT_THAT(torques.brake, ElementsAre(DoubleEq(brake.x), DoubleEq(brake.y)));
    EXPECT_NEAR(torques.sideGrip, sideGrip, 1e-12);
  };
  expect({}, 1, {0, 0}, {2, 2}, 1);
  expect({0, 1}, 0, {3, -3}, {1, 1}, 0.06);
  expect({0, -0.5}, 0, {-3, 3}, {1, 1}, 0.06);
  expect({0.5}, 1, {0.5, 0.5}, {0, 0}, 1);
  expect({1, 1}, 1, {2, -2}, {0, 0.8}, 0.05);
  expect({1, -1}, 1, {-2, 2}, {0.8, 0}, 0.05);
  expect({-1, 1}, -1, {-2, 2}, {0, 0.8}, 0.05);
  expect({-1, 1}, 1, {0, 0}, {2, 2}, 1);
  EXPECT_THAT(arcadeTorques(arcadeDrivelineOf({.arcade = {.throttleInTurns = 0.5}}), {1, 1}, 1).drive,
              ElementsAre(2.5, -1.5));
}

class ArcadeTank : public testing::Test {
 protected:
  void start(const std::vector<std::string>& assignments = {}) {
    stage.addVehicle(standInTank());
    for (const char* setting : {"handling=arcade", "top_speed=10", "body.mass=40000", "arcade.drive_torque=5000"}) {
      stage.set(std::string("player.tank.") + setting);
    }
    stage.set("ground_materials.0.rolling_resistance=0");
    for (const std::string& assignment : assignments) stage.set("player.tank." + assignment);
    simulation = stage.play();
  }
  const BodyState& state() const { return simulation->player()->state; }

  /// What one drive torque on all 14 wheels gives the tank and its belts.
  const double unit = 14 * 5000 / 0.41 / (40000 * 1.12);
  Stage stage;
  std::unique_ptr<Simulation> simulation;
};

TEST_F(ArcadeTank, ThrottleAloneAcceleratesByTheTorqueUpToTheLimitAndNoInputBrakes) {
  start();
  drive(*simulation, 2, {1});
  EXPECT_NEAR(state().forwardSpeed(), 2 * unit, 0.04 * unit);
  drive(*simulation, 4, {1});
  EXPECT_NEAR(state().forwardSpeed(), 10, 0.01);
  drive(*simulation, 1);
  EXPECT_NEAR(state().forwardSpeed(), 10 - 2 * unit, 0.06 * unit);
  drive(*simulation, 3);
  EXPECT_LT(glm::length(state().velocity), 0.005);
}

TEST_F(ArcadeTank, ThrottleAgainstTravelBrakesFullyFirst) {
  start();
  drive(*simulation, 5, {1});
  drive(*simulation, 1, {-1});
  EXPECT_NEAR(state().forwardSpeed(), 10 - 2 * unit, 0.06 * unit);
  drive(*simulation, 3, {-1});
  EXPECT_LT(state().forwardSpeed(), -3);
  drive(*simulation, 2, {-1, 1});
  EXPECT_GT(state().spin.y, 0.2);
}

TEST_F(ArcadeTank, SteerAlonePivotsOnTheSpot) {
  start();
  drive(*simulation, 4, {0, 1});
  EXPECT_NEAR(glm::degrees(-state().spin.y), 40, 4);
  EXPECT_LT(glm::length(state().pose.position), 0.1);
}

TEST_F(ArcadeTank, AMovingTurnKeepsItsSpeedAndDoesNotDrift) {
  start();
  drive(*simulation, 5, {1});
  drive(*simulation, 10, {1, 1}, [&] {
    EXPECT_LT(std::abs(glm::dot(state().velocity, state().pose.rotation * leftward)), 0.087 * state().forwardSpeed());
  });
  EXPECT_GT(state().forwardSpeed(), 8);
  EXPECT_LT(state().spin.y, -0.25);
}

TEST_F(ArcadeTank, WithoutTheBlendAMovingTurnSlowsToAPivot) {
  start({"arcade.throttle_in_turns=0"});
  drive(*simulation, 5, {1});
  drive(*simulation, 15, {1, 1});
  EXPECT_LT(state().forwardSpeed(), 1.5);
  EXPECT_LT(state().spin.y, -0.5);
}

TEST_F(ArcadeTank, ItTurnsInProportionToTheSteeringAndThenStandsStill) {
  start();
  for (const double throttle : {0.0, 1.0}) {
    drive(*simulation, 8, {throttle, 1});
    // On the move, the side grip limits the turn, so full steering is a lateral acceleration.
    const auto turn = [&] { return state().spin.y * (throttle > 0 ? state().forwardSpeed() : 1); };
    const double full = turn();
    for (const double steer : {0.1, 0.3, 0.6}) {
      drive(*simulation, 3, {throttle, steer});
      EXPECT_NEAR(turn() / full, steer, 0.03) << throttle;
    }
  }
  drive(*simulation, 8);
  const Vec3 stopped = state().pose.apply(forward * 3.0);
  drive(*simulation, 60);
  EXPECT_LT(glm::distance(state().pose.apply(forward * 3.0), stopped), 1e-3);
}

TEST_F(ArcadeTank, KeysRampTheAxes) {
  start({"arcade.key_ramp=1"});
  drive(*simulation, 1, {.throttle = 1, .fromKeys = true});
  EXPECT_NEAR(state().forwardSpeed(), unit / 2, 0.03 * unit);
}

TEST_F(ArcadeTank, ADriverCanFollowARoadWithIt) {
  stage.addRoad({{30, 0}, {30, 40}, {60, 70}, {110, 70}, {400, 70}});
  const Id tank = stage.addVehicle(stage.addAsset(standInTank()), {30, 0, 0}, 0, true);
  stage.set("Tank.tank.handling=arcade");
  simulation = stage.play();
  drive(*simulation, 30);
  EXPECT_GT(simulation->actor(tank)->state.pose.position.x, 110);
  EXPECT_NEAR(simulation->actor(tank)->state.pose.position.z, 70, 2);
}

class TankTurret : public testing::Test {
 protected:
  /// The gun's direction in the world after aiming for a while.
  Vec3 layAt(const Vec3& aim, double seconds) {
    if (!simulation) simulation = stage.play();
    drive(*simulation, seconds, {.aim = aim});
    const Frame frame = frameOf(*simulation);
    const Instance& tank = *frame.batches.begin()->second->instances()[0];
    const Mat4 gun = tank.look.world.matrix() * Mat4(tank.pose[tank.look.model->model->find("gun")].motion);
    muzzle = transformPoint(gun, {0, 2.04, 4.97});
    return glm::normalize(Mat3(gun) * forward);
  }

  Stage stage;
  std::unique_ptr<Simulation> simulation;
  Vec3 muzzle{0};
};

TEST_F(TankTurret, TurnsAtItsRateAndEndsPointingAtTheAimEvenOnASlope) {
  stage.shapeGround(256, 4, [](double x, double) { return 0.1 * x; });
  stage.addVehicle(standInTank());
  stage.set("player.tank.gun.allows_for_drop=false");
  const Vec3 aim(-30, 2, -10);
  EXPECT_NEAR(glm::degrees(headingOf(layAt(aim, 1))), -40, 1.5);
  const Vec3 sight = layAt(aim, 4);
  EXPECT_LT(glm::distance(sight, glm::normalize(aim - muzzle)), 1e-3);
}

TEST_F(TankTurret, StopsAtItsLimits) {
  stage.addVehicle(standInTank());
  stage.set("player.tank.turret.traverse_limit=30");
  const Vec3 high = layAt({50, 80, 0}, 3);
  EXPECT_NEAR(glm::degrees(headingOf(high)), 30, 0.01);
  EXPECT_NEAR(glm::degrees(std::asin(high.y)), 20, 0.01);
  EXPECT_NEAR(glm::degrees(std::asin(layAt({0, 0, 5}, 3).y)), -9, 0.01);
}

}  // namespace
}  // namespace grouser
