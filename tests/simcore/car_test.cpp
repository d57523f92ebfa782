#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class Car : public testing::Test {
 protected:
  void SetUp() override {
    stage.addVehicle(standInCar());
    stage.set("player.car.body.mass=1000");
  }
  void run(double seconds, const Input& input) {
    if (!simulation) simulation = stage.play();
    drive(*simulation, seconds, input);
  }
  const BodyState& state() const { return simulation->player()->state; }
  const RunningGear& gear() const { return *simulation->player()->body->gear(); }

  Stage stage;
  std::unique_ptr<Simulation> simulation;
};

TEST_F(Car, TurnsOnTheCircleThatItsSteeringGives) {
  stage.set("player.car.top_speed=1");
  run(6, {0.5, 0.5});
  EXPECT_NEAR(state().forwardSpeed() / -state().spin.y, 2.66 / std::tan(glm::radians(19.0)), 0.1);
}

TEST_F(Car, OnIceOnlyItsDrivenWheelsSpin) {
  stage.shapeGround(
      256, 8, [](double, double) { return 0; }, ice);
  stage.set("player.car.assists.traction_control=false");
  for (const auto& [layout, front, rear] :
       {std::tuple("front", true, false), {"rear", false, true}, {"all", true, true}}) {
    stage.set(std::string("player.car.drive=") + layout);
    simulation.reset();
    run(2, {1});
    EXPECT_EQ(gear().shafts[0].speed > state().forwardSpeed() + 1, front) << layout;
    EXPECT_EQ(gear().shafts[1].speed > state().forwardSpeed() + 1, rear) << layout;
  }
}

TEST_F(Car, TorquesGiveTheirAccelerations) {
  stage.shapeGround(
      256, 8, [](double, double) { return 0; }, asphalt);
  stage.set(
      R"(player.car={"transmission": {"kind": "electric"}, "engine": {"response": 0, "braking": 0}, "body": {"mass": 1000}})");
  stage.set("player.car.motor_torque=640");
  stage.set("player.car.brake_torque=960");
  // Over wheels of 0.32 m, with the rolling resistance, and the wheels' own inertia of 5%.
  const double rolling = 0.012 * 1000 * gravity;
  run(2, {1});
  const double reached = state().forwardSpeed();
  EXPECT_NEAR(reached, 2 * (2000 - rolling) / 1050, 0.05);
  run(0.5, {0, 0, 1});
  EXPECT_NEAR(reached - state().forwardSpeed(), 0.5 * (3000 + rolling) / 1050, 0.05);
}

TEST_F(Car, TheHandbrakeLocksTheRearWheelsAlone) {
  run(3, {1});
  run(0.6, {.handbrake = 1});
  EXPECT_GT(state().forwardSpeed(), 5);
  EXPECT_NEAR(gear().shafts[0].speed, state().forwardSpeed(), 0.1);
  EXPECT_EQ(gear().shafts[1].speed, 0);
}

TEST_F(Car, DownforceLoadsTheWheelsInStepWithSpeed) {
  stage.set("player.car.downforce=100");
  stage.set("player.car.top_speed=72 km/h");
  run(12, {1});
  double load = 0;
  for (int wheel = 0; wheel < 4; ++wheel) load += gear().load(wheel);
  EXPECT_NEAR(load, 1000 * gravity + 100 * 20, 30);
}

TEST_F(Car, ItsSteeringClosesOnTheAngleAtItsRate) {
  stage.set("player.car.steering_smoothing=5");
  run(0.2, {0, -0.1});
  EXPECT_NEAR((gear().wheels[0].steer() + gear().wheels[2].steer()) / 2, glm::radians(3.8) * (1 - std::exp(-1)), 1e-3);
}

TEST_F(Car, ABodyWithoutWheelsDrivesOnASeparateWheelModel) {
  StandIn body = standInCar();
  for (const Side side : bothSides) {
    for (int axle = 0; axle < 2; ++axle) {
      RigWheel& wheel = body.rig.side(side).roadWheels[axle];
      body.rig.hidden.push_back(wheel.parts[0]);
      wheel = {{}, {}, {}, Vec3(0.8 * signOf(side), 0.4, 1.3 - 2.6 * axle), 0.4};
    }
  }
  stage.set("player.model.asset=" + std::to_string(stage.addAsset(body).value));
  stage.set("player.car.left_wheel=" + std::to_string(stage.addAsset({unitShape(Shape::Cylinder)->model}).value));
  run(1, {0.3, 1});
  int shown = 0;
  for (const auto& [model, batch] : frameOf(*simulation).batches) {
    for (const Instance* instance : batch->instances()) {
      for (const Transform& copy : instance->copies) {
        const Vec3 hub = copy.apply(model->chassis.bounds.centre());
        EXPECT_LT(glm::distance(glm::abs(hub), Vec3(0.8, 0.4, 1.3)), 0.03);
        EXPECT_NEAR(copy.scale.y * model->chassis.bounds.size().y, 0.8, 1e-6);
        EXPECT_EQ(std::abs((copy.rotation * leftward).z) > 0.3, hub.z > 0);
        EXPECT_LT((copy.rotation * upward).y, 0.9);
        ++shown;
      }
    }
  }
  EXPECT_EQ(shown, 4);
}

}  // namespace
}  // namespace grouser
