// A vehicle that stands still is not stepped, and nobody can tell.
#include "simcore/level/geometry/terrain_brush.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class Sleep : public testing::Test {
 protected:
  void park(const StandIn& standIn) {
    id = stage.addVehicle(standIn);
    simulation = stage.play();
    drive(*simulation, 6);
    ASSERT_TRUE(body().isAsleep());
  }
  Body& body() const { return *simulation->actor(id)->body; }

  Stage stage;
  Id id;
  std::unique_ptr<Simulation> simulation;
};

TEST_F(Sleep, ItRestsAndDrivesOffAsOneThatStayedAwake) {
  for (const StandIn& standIn : {standInCar(), standInTank()}) {
    stage = {};
    stage.shapeGround(256, 2, [](double x, double z) { return 0.1 * z + 0.05 * x; });
    park(standIn);
    const auto awake = stage.play();
    Body& twin = *awake->actor(id)->body;
    drive(*awake, 6, {}, [&] { twin.wake(); });
    EXPECT_LT(glm::distance(body().centreOfMass(), twin.centreOfMass()), 0.001);
    for (Simulation* each : {simulation.get(), awake.get()}) drive(*each, 3, {.throttle = 1});
    EXPECT_GT(glm::length(body().velocity()), 2);
    EXPECT_LT(glm::distance(body().centreOfMass(), twin.centreOfMass()), 0.01);
  }
}

TEST_F(Sleep, APushWakesIt) {
  park(standInCar());
  const double height = body().centreOfMass().y;
  body().push(upward * (5 * body().setup().mass), body().centreOfMass());
  drive(*simulation, 0.5);
  EXPECT_GT(body().centreOfMass().y - height, 5 * 5 / (2 * gravity) - 0.1);
}

TEST_F(Sleep, ItsWheelsStillTurnToFullLock) {
  park(standInCar());
  drive(*simulation, 6, {.steer = -1});
  EXPECT_NEAR(body().vehicle()->driveline().steeringAngle,
              std::get<CarDrivelineSpec>(body().gear()->spec().driveline).steeringLock, 0.002);
}

TEST_F(Sleep, ItFallsWhenTheGroundIsDugAway) {
  park(standInCar());
  const double height = body().centreOfMass().y;
  simulation->submit({simulation->steps(), stage.change([&](EditBuilder& edit) {
                        edit.put(changeTerrain(*stage.level.terrain(), {Vec3(-20), Vec3(20)},
                                               [](const Vec3&, int) { return TerrainSample{-1}; }));
                      })});
  drive(*simulation, 6);
  EXPECT_NEAR(body().centreOfMass().y, height - 1, 0.002);
}

TEST_F(Sleep, ABlockThatLandsOnItPressesItsSprings) {
  const double drop = gravity * 7 * 7 / 2;  // So that it lands after the car has gone to sleep.
  stage.addBlock({0, drop, 0}, Vec3(1), 50);
  park(standInCar());
  const double height = body().centreOfMass().y;
  double lowest = height;
  drive(*simulation, 2, {}, [&] { lowest = std::min(lowest, body().centreOfMass().y); });
  EXPECT_LT(lowest, height - 0.02);
}

TEST_F(Sleep, ACheckpointKeepsItAsleep) {
  park(standInCar());
  Simulation resumed(simulation->level(), stage.models(), {}, simulation->checkpoint());
  for (Simulation* each : {simulation.get(), &resumed}) {
    drive(*each, 1);
    drive(*each, 1, {.throttle = 1});
  }
  EXPECT_EQ(resumed.stateHash(), simulation->stateHash());
}

}  // namespace
}  // namespace grouser
