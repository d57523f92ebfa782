// How a tank meets the ground, against theory.

#include <utility>

#include "simcore/sim/trials/trials.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class TankOnGround : public testing::Test {
 protected:
  void start() { simulation = stage.play(); }
  const BodyState& state() const { return simulation->player()->state; }
  const RunningGear& gear() const { return *simulation->player()->body->gear(); }
  TrialSubject subject() const {
    return TrialSubject::from(stage.level, stage.models(), stage.level.settings().player).value();
  }

  Stage stage;
  std::unique_ptr<Simulation> simulation;
};

TEST_F(TankOnGround, BrakedOnASlopeItCreepsUnderFourMicrometresAMinute) {
  stage.addVehicle(standInTank());
  for (const Vec2& slope : {Vec2(0, 0.6), Vec2(0, -0.6), Vec2(0.3, 0), Vec2(0.3, 0.6)}) {
    const double drift = parkedDrift(subject(), slope);
    measured("drift, mm/min", drift);
    EXPECT_LT(drift, 0.004);
  }
}

TEST_F(TankOnGround, AtRestOnRoughGroundItDoesNotShake) {
  stage.shapeGround(128, 1, [](double x, double z) { return 0.15 * std::sin(1.3 * x) * std::cos(z); });
  stage.addVehicle(standInTank(), {0.3, 0.2, 0.4}, 25);
  start();
  drive(*simulation, 8);
  double fastest = 0;
  drive(*simulation, 5, {},
        [&] { fastest = std::max(fastest, glm::length(state().velocity) + 3.5 * glm::length(state().spin)); });
  measured("fastest point, m/s", fastest);
  EXPECT_LT(fastest, 1e-6);
}

TEST_F(TankOnGround, FullThrottleAgainstTheBrakeHolds) {
  stage.addVehicle(standInTank());
  start();
  drive(*simulation, 10, {1, 0, 1});
  measured("moved, m", glm::length(state().pose.position));
  EXPECT_LT(glm::length(state().pose.position), 2e-5);
}

TEST_F(TankOnGround, SeamsOfCellsTilesAndBlocksGiveNoKick) {
  stage.shapeGround(512, 1, [](double x, double z) { return 0.125 * x + 0.0625 * z; });
  stage.addVehicle(standInTank(), {-100, 0, -150}, 20);
  const auto worstKick = [&](const Vec3& normal) {
    start();
    drive(*simulation, 20, {1});
    double worst = 0;
    Vec3 before = state().velocity;
    drive(*simulation, 8, {1}, [&] {
      worst = std::max(worst, std::abs(glm::dot(state().velocity - std::exchange(before, state().velocity), normal)));
    });
    EXPECT_GT(state().forwardSpeed(), 5);
    measured("kick, g", worst / stepSeconds / gravity);
    return worst / stepSeconds / gravity;
  };
  EXPECT_LT(worstKick(glm::normalize(Vec3(-0.125, 1, -0.0625))), 1e-5);
  stage = Stage();
  for (int i = 0; i < 60; ++i) stage.addBlock({0, 0, 10.0 * i - 100}, {200, 1, 10});
  stage.addVehicle(standInTank(), {0, 1, -90}, 5);
  EXPECT_LT(worstKick(upward), 1e-5);
}

TEST_F(TankOnGround, APivotTurnsAsCoulombFrictionSays) {
  for (const TankShape& shape : {TankShape(), TankShape{5, 2.67, 2.16}, TankShape{4, 2.4, 2.8}}) {
    stage = Stage();
    stage.addVehicle(standInTank(shape));
    stage.set("player.tank.turn_rate=15");
    stage.set("player.tank.body.centre_of_mass=0,0.3,0");
    start();
    drive(*simulation, 6, {0, 1});
    // By Newton's method, apart from the product's own search.
    const auto balance = [&](double a) {
      double sum = 0;
      for (int i = 0; i < shape.roadWheels; ++i) {
        const double y = shape.contact * (0.5 - i / (shape.roadWheels - 1.0));
        sum += (a * shape.gauge / 2 - y * y) / std::sqrt(a * a + y * y);
      }
      return sum;
    };
    double a = 1;
    for (int i = 0; i < 20; ++i) a -= balance(a) * 1e-6 / (balance(a + 1e-6) - balance(a));
    const double theory = (gear().shafts[0].speed - gear().shafts[1].speed) / (shape.gauge + 2 * a);
    measured("yaw rate over theory", -state().spin.y / theory);
    EXPECT_NEAR(-state().spin.y, theory, 1e-4 * theory);
    EXPECT_NEAR(glm::degrees(-state().spin.y), 15, 0.75);
  }
}

TEST_F(TankOnGround, TheSteepestGradeIsWhatFrictionGives) {
  stage.addVehicle(standInTank());
  for (const double grip : {0.2, 0.5, 0.8}) {
    stage.set("ground_materials.1.grip=" + std::to_string(grip));
    const double grade = steepestGrade(subject());
    measured("grade over grip", grade / grip);
    EXPECT_NEAR(grade, grip, 0.025 * grip);
  }
}

TEST_F(TankOnGround, OnIceALockedBeltStaysStillWhileTheTankSlides) {
  stage.shapeGround(
      1024, 8, [](double, double) { return 0; }, ice);
  stage.addVehicle(standInTank());
  start();
  drive(*simulation, 10, {1});
  drive(*simulation, 2, {0, 0, 1});
  const double speed = state().forwardSpeed();
  const double travelled = gear().shafts[0].travelled;
  drive(*simulation, 2, {0, 0, 1});
  EXPECT_EQ(gear().shafts[0].travelled, travelled);
  EXPECT_NEAR((speed - state().forwardSpeed()) / 2, 0.1 * gravity, 0.01);
}

TEST_F(TankOnGround, MudSlowsItAsItsRollingResistanceSays) {
  stage.shapeGround(
      1024, 8, [](double, double) { return 0; }, mud);
  stage.addVehicle(standInTank(), {0, 0, -400});
  stage.set("player.tank.body.mass=40000");
  stage.set("player.tank.realistic={\"power\": 500000, \"efficiency\": 1, \"gears\": 16, \"speed_resistance\": 0}");
  start();
  drive(*simulation, 60, {1});
  const double byPower = 500000 / (40000 * gravity * (0.15 + 0.022));
  EXPECT_THAT(state().forwardSpeed(), testing::AllOf(testing::Lt(byPower), testing::Gt(0.85 * byPower)));
}

TEST_F(TankOnGround, AWheelRisesOverAKerbOnItsOwnCircleAndBridgesANarrowGap) {
  // A car has no belt to help, so this is the wheel alone.
  stage.addVehicle(standInCar());
  stage.addBlock({0, 0, 4}, {4, 0.08, 2});
  stage.addBlock({0, 0, 6.2}, {4, 0.08, 2});
  stage.set("player.car.top_speed=0.3");
  start();
  int onEdge = 0;
  drive(*simulation, 14.5, {1}, [&] {
    const Vec3 hub = state().pose.apply({0.78, 0.32 + gear().wheels[0].lift, 1.33});
    const double toEdge = hub.z < 3 ? 3 - hub.z : std::max(0.0, 0.1 - std::abs(hub.z - 5.1));
    const double expected = toEdge < 0.32 ? std::max(0.32, 0.08 + std::sqrt(0.32 * 0.32 - toEdge * toEdge)) : 0.32;
    onEdge += toEdge > 0 && expected > 0.32;
    EXPECT_NEAR(hub.y, expected, 1e-3) << hub.z;
  });
  EXPECT_GT(onEdge, 70);
}

TEST_F(TankOnGround, InTheAirWheelsDroopAndAllTurnWithTheirBelt) {
  stage.addVehicle(standInTank(), {0, 30, 0});
  stage.set("player.tank.suspension.droop=0.13");
  start();
  drive(*simulation, 0.25, {1});
  const Frame frame = frameOf(*simulation);
  const Instance& tank = *frame.batches.begin()->second->instances()[0];
  ASSERT_GT(tank.beltTravel[0], 0.05);
  for (const Wheel& wheel : tank.look.model->chassis.wheels) {
    const Mat4f& motion = tank.pose[wheel.nodes[0]].motion;
    EXPECT_NEAR(std::atan2(motion[1].z, motion[1].y) * wheel.radius, tank.beltTravel[indexOf(wheel.side)], 1e-5);
    EXPECT_NEAR(transformPoint(motion, wheel.hub).y - wheel.hub.y, wheel.road ? -0.13 : 0, 1e-5);
  }
}

TEST_F(TankOnGround, ItClimbsAStepOnlyWithThePowerForIt) {
  stage.addVehicle(standInTank());
  stage.addBlock({0, 0, 55}, {20, 0.8, 100});
  const auto heightReached = [&] {
    start();
    drive(*simulation, 20, {0.7});
    return state().pose.position.y;
  };
  stage.set("player.tank.top_speed=1");
  stage.set("player.tank.reverse_speed=1");
  stage.set("player.tank.realistic.gears=1");
  EXPECT_NEAR(heightReached(), 0.8, 0.02);
  stage.set("player.tank.realistic.power=80000");  // A pull of a tenth of its weight.
  EXPECT_LT(heightReached(), 0.4);
  EXPECT_GT(state().pose.position.z, 1);
}

TEST_F(TankOnGround, ItTipsASeeSaw) {
  stage.addVehicle(standInTank());
  stage.addBlock({0, 0, 14}, {6, 0.9, 0.9}, 0, Shape::Cylinder);
  const Id plank = stage.addBlock({0, 0.87, 13.5}, {5, 0.2, 14}, 6000);
  stage.set(std::to_string(plank.value) + ".rotation.x=-6.6");
  stage.set("player.tank.top_speed=1.5");
  start();
  drive(*simulation, 6, {1});
  EXPECT_GT(simulation->actor(plank)->state.ahead().y, 0.1);
  drive(*simulation, 7, {1});
  EXPECT_LT(simulation->actor(plank)->state.ahead().y, -0.08);
  drive(*simulation, 7, {1});
  EXPECT_GT(state().pose.position.z, 25);
}

TEST_F(TankOnGround, ItsTracksPushBackOnALooseSlab) {
  stage.shapeGround(
      256, 8, [](double, double) { return 0; }, ice);
  stage.set("ground_materials.4.grip=0");
  stage.addVehicle(standInTank(), {0, 0.5, 0});
  stage.set("player.tank.body.mass=30000");
  const Id slab = stage.addBlock(Vec3(0), {8, 0.5, 40}, 15000);
  start();
  drive(*simulation, 2, {1});
  ASSERT_GT(state().velocity.z, 0.4);
  EXPECT_NEAR(simulation->actor(slab)->state.velocity.z, -2 * state().velocity.z, 0.02 * state().velocity.z);
}

TEST_F(TankOnGround, ItDrivesOverLightBoxesAndLaunchesNone) {
  stage.addVehicle(standInTank());
  for (int i = 0; i < 12; ++i) stage.addBlock({i % 2 ? 1.4 : -1.4, 0.13 * (i % 3), 7 + 0.45 * i}, {0.6, 0.12, 0.6}, 10);
  stage.set("player.tank.top_speed=2");
  start();
  double fastest = 0;
  double highest = 0;
  drive(*simulation, 11, {1}, [&] {
    for (const auto& actor : simulation->actors()) fastest = std::max(fastest, glm::length(actor->state.velocity));
    highest = std::max(highest, state().pose.position.y);
  });
  EXPECT_GT(state().pose.position.z, 18);
  EXPECT_GT(highest, 0.05);
  EXPECT_LT(fastest, 6);
}

TEST_F(TankOnGround, ItGetsThroughAHeapOfLightBoxesAndLaunchesNone) {
  stage.addVehicle(standInTank());
  for (int layer = 0; layer < 3; ++layer) {
    for (int i = 0; i < 8 * (3 - layer); ++i) {
      stage.addBlock({0.55 * (i % 8 - 3.5), 0.251 * layer, 7 + 0.55 * std::floor(i / 8.0) + 0.27 * layer},
                     {0.5, 0.25, 0.5}, 10);
    }
  }
  stage.set("player.tank.top_speed=2");
  start();
  double highest = 0;
  drive(*simulation, 12, {1}, [&] {
    for (const auto& actor : simulation->actors()) highest = std::max(highest, actor->state.pose.position.y);
  });
  EXPECT_GT(state().pose.position.z, 18);
  EXPECT_GT(state().up().y, 0.98);
  EXPECT_LT(highest, 1.5);
}

TEST_F(TankOnGround, AWheelWithASpringOfItsOwnCarriesInProportion) {
  stage.addVehicle(standInTank());
  stage.set("player.tank.suspension.spring=200000");
  stage.set(R"(player.tank.suspension.axles=[{"axle": 4, "spring": 500000}])");
  start();
  drive(*simulation, 5);
  EXPECT_NEAR(gear().load(3) / gear().load(2), 2.5, 0.01);
}

TEST_F(TankOnGround, StandingOnACarItPressesTheCarDown) {
  const Id tank = stage.addVehicle(standInTank(TankShape().scaled(0.4)), {0, 1.52, 0});
  stage.set(std::to_string(tank.value) + ".tank.body.mass=600");
  const Id car = stage.addVehicle(standInCar());
  stage.set("Car.car.body.mass=1200");
  start();
  drive(*simulation, 5);
  double load = 0;
  for (int wheel = 0; wheel < 4; ++wheel) load += simulation->actor(car)->body->gear()->load(wheel);
  EXPECT_NEAR(load, 1800 * gravity, 18 * gravity);
}

}  // namespace
}  // namespace grouser
