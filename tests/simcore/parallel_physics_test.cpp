// Packs, islands and threads change how fast a step is, and never what it gives.
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

void shapeBumps(Stage& stage) {
  stage.shapeGround(512, 2, [](double x, double z) { return 0.2 * std::sin(x / 2.3) * std::cos(z / 2.9); });
}

/// Adds a vehicle that drives straight along its own line.
Id addDriven(Stage& stage, Id asset, int line) {
  const double x = 20.0 * line - 200;
  RoadSettings path = oneWay();
  path.surface = false;
  stage.addRoad({{x, -20}, {x, 200}}, path);
  const Id id = stage.addVehicle(asset, {x, 0.3, 0}, 0, true);
  stage.set(std::to_string(id.value) + ".driver.sensor.count=0");
  return id;
}

TEST(ParallelPhysics, AVehicleMovesTheSameInAPackOfAnyWidth) {
  for (const StandIn& standIn : {standInCar(), standInTank()}) {
    const auto endOfFirst = [&](int count) {
      Stage stage;
      shapeBumps(stage);
      const Id asset = stage.addAsset(standIn);
      const Id first = addDriven(stage, asset, 0);
      for (int line = 1; line < count; ++line) addDriven(stage, asset, line);
      const auto simulation = stage.play();
      drive(*simulation, 4);
      return simulation->actor(first)->state.pose.position;
    };
    const Vec3 alone = endOfFirst(1);
    EXPECT_GT(alone.z, 5);
    for (const int count : {4, 5, 8}) EXPECT_EQ(endOfFirst(count), alone) << count;
  }
}

/// Each tank ploughs into a stack of crates, far from the others.
Stage ploughing(int tanks) {
  Stage stage;
  shapeBumps(stage);
  const Id asset = stage.addAsset(standInTank());
  for (int line = 0; line < tanks; ++line) {
    const double x = stage.level.entity(addDriven(stage, asset, line))->position.x;
    for (int i = 0; i < 6; ++i)
      stage.addBlock({x + 1.3 * (i % 3 - 1), i < 3 ? 0.3 : 1.4, 8 + 0.1 * line}, Vec3(1), 100);
  }
  return stage;
}

TEST(ParallelPhysics, CratesAndTanksGiveOneHashOnAnyNumberOfThreads) {
  const Stage stage = ploughing(20);
  const auto one = stage.play({.threads = 1});
  const auto two = stage.play({.threads = 2});
  for (Simulation* simulation : {one.get(), two.get()}) drive(*simulation, 6);
  EXPECT_EQ(one->stateHash(), two->stateHash());
  EXPECT_GT(std::ranges::count_if(
                one->bodies(),
                [](const BodyState& body) { return body.kind == BodyKind::Prop && body.pose.position.z > 12; }),
            20);
}

TEST(ParallelPhysics, AHardStackElsewhereChangesNothing) {
  const auto endOfFirst = [](bool withStack) {
    Stage stage = ploughing(1);
    for (int i = 0; withStack && i < 2; ++i) stage.addBlock({100, 0.3 + 1.1 * i, 0}, Vec3(1), i == 0 ? 10 : 1000);
    const auto simulation = stage.play();
    drive(*simulation, 2.5);
    return simulation->actors()[1]->state.pose.position;
  };
  EXPECT_EQ(endOfFirst(true), endOfFirst(false));
}

}  // namespace
}  // namespace grouser
