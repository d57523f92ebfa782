#include <string>

#include "importers/project/samples.h"
#include "simcore/sim/recording/run.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

int stepsToCatchUp(grouser::Run& run, std::int64_t step) {
  run.seek(step);
  int steps = 0;
  while (run.catchUpOneStep() < 1) ++steps;
  return steps;
}

TEST(Checkpoints, TakingOverCostsTheSameInTheTenthMinuteAsInTheFirst) {
  Stage stage;
  stage.addVehicle(standInTank());
  grouser::Run run({stage.level}, stage.models());
  run.submit(Input{.throttle = 0.5, .steer = 0.5});
  while (run.steps() < 600 * stepsPerSecond) run.step();
  EXPECT_EQ(stepsToCatchUp(run, 35 * stepsPerSecond), 15 * stepsPerSecond);
  EXPECT_EQ(stepsToCatchUp(run, 595 * stepsPerSecond), 15 * stepsPerSecond);
  run.seek(590 * stepsPerSecond);
  run.submit(Input{.brake = 1});
  EXPECT_EQ(run.recording().checkpoints.rbegin()->first, 580 * stepsPerSecond);
}

TEST(Checkpoints, TrafficMissilesTurretsAndCharactersGoOnAsTheyDid) {
  for (const std::string name : {"circuit", "crossing", "missiles", "diver"}) {
    const Project project = makeSample(name).value();
    const Input input{.throttle = 0.2, .steer = 1, .aim = Vec3(0, 300, 900), .launch = true};
    Simulation first(project.level, project.models(), {.seed = 5});
    drive(first, 12, input);
    Simulation second(first.level(), project.models(), {.seed = 5}, first.checkpoint());
    ASSERT_EQ(second.stateHash(), first.stateHash()) << name;
    for (int step = 0; step < 20 * stepsPerSecond; ++step) first.step(), second.step();
    EXPECT_TRUE(std::ranges::equal(second.bodies(), first.bodies(), isWhereRecorded)) << name;
    if (const auto camera = first.snapshot().player.camera) {
      EXPECT_LT(glm::distance(second.snapshot().player.camera.value().eye, camera->eye), 0.005) << name;
    }
  }
}

TEST(Checkpoints, BodiesThatTouchAreTakenOverWhereTheyAreShown) {
  Stage stage;
  stage.addVehicle(standInTank());
  for (int i = 0; i < 40; ++i) stage.addBlock({0.3 * (i % 3), i % 2, 10 + 2 * (i / 2)}, Vec3(1), 200);
  stage.set("player.tank.top_speed=1.5");
  grouser::Run run({stage.level}, stage.models());
  run.submit(Input{.throttle = 1});
  while (run.steps() < 30 * stepsPerSecond) run.step();
  run.seek(28 * stepsPerSecond);
  const Snapshot shown = run.snapshot();
  run.submit(Input{.brake = 1});
  EXPECT_TRUE(std::ranges::equal(run.snapshot().actors, shown.actors, isWhereRecorded));
  EXPECT_FALSE(run.divergence());
}

}  // namespace
}  // namespace grouser
