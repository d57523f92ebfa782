#include "simcore/level/field_path.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// Enough bodies that the parallel phases really split, with a fork for the seed to decide.
Stage busyStage() {
  Stage stage;
  stage.shapeGround(512, 2, [](double x, double z) { return std::sin(x / 17) * std::cos(z / 23); });
  stage.addVehicle(standInTank(), {0, 0, -60});
  for (int i = 0; i < 6; ++i) stage.addBlock({0.3 * i, 1.5 + 1.1 * i, -45}, Vec3(1), 80);
  stage.addAsset(standInCar());
  const Id ring = stage.addRoad({{-20, 150}, {-150, 100}, {-150, -100}, {150, -100}, {150, 100}, {20, 150}});
  for (const double z : {150, 175}) {
    const Id branch = stage.addRoad({{8, z}, {-8, z}});
    stage.link(ring, branch);
    stage.link(branch, ring);
  }
  stage.set("traffic.cars=70");
  return stage;
}

std::string hashAfter(const Stage& stage, SimulationOptions options) {
  const auto simulation = stage.play(options);
  drive(*simulation, 12, {1, 0.05});
  return simulation->stateHash();
}

TEST(Simulation, OneSeedGivesOneHashOnAnyNumberOfThreads) {
  const Stage stage = busyStage();
  const std::string first = hashAfter(stage, {7, 1});
  EXPECT_EQ(hashAfter(stage, {7, 1}), first);
  EXPECT_EQ(hashAfter(stage, {7, 2}), first);
  EXPECT_NE(hashAfter(stage, {8, 1}), first);
}

TEST(Simulation, DrawingItChangesNothing) {
  const Stage stage = busyStage();
  const auto watched = stage.play({7});
  drive(*watched, 12, {1, 0.05}, [&] {
    if (watched->steps() % 30 == 0) frameOf(*watched);
  });
  EXPECT_EQ(watched->stateHash(), hashAfter(stage, {7}));
}

TEST(Simulation, AnInputTakesEffectAtItsStep) {
  Stage stage;
  stage.addVehicle(standInTank());
  const auto simulation = stage.play();
  simulation->submit({60, Input{1}});
  while (simulation->steps() < 60) simulation->step();
  EXPECT_EQ(simulation->player()->input.throttle, 0);
  simulation->step();
  EXPECT_EQ(simulation->player()->input.throttle, 1);
}

TEST(Simulation, AnEditActsOnARunningVehicleWithoutResettingIt) {
  Stage stage;
  stage.addVehicle(standInTank());
  const auto simulation = stage.play();
  drive(*simulation, 4, {1});
  const BodyState before = simulation->player()->state;
  simulation->submit(
      {0, stage.change([](EditBuilder& edit) { EXPECT_TRUE(assignField(edit, "player.tank.top_speed=2")); })});
  simulation->step();
  EXPECT_NEAR(simulation->player()->state.pose.position.z, before.pose.position.z + before.velocity.z / 60, 0.01);
  drive(*simulation, 15, {1});
  EXPECT_NEAR(simulation->player()->state.forwardSpeed(), 2, 0.05);
}

TEST(Simulation, WhatLeavesTheWorldComesToRestAndDisturbsNothing) {
  Stage stage;
  stage.addVehicle(standInTank(), {30, 0, 30});
  stage.addBlock({30, 3, 45}, Vec3(1), 200);
  stage.addRoad({{-60, -60}, {0, -90}, {60, -60}}, loopOf(oneWay()));
  const Id car = stage.addAsset(standInCar());
  stage.addVehicle(car, {0, 0, -90}, 90, true);
  const auto alone = stage.play();
  const std::size_t staying = alone->actors().size();
  stage.addBlock({900, 0, 0}, Vec3(1), 10);
  stage.addBlock({9e6, 0, 9e6}, Vec3(1), 10);
  stage.addVehicle(car, {0, 0, 900}, 0, true);
  stage.set(std::to_string(stage.addBlock({-900, 0, 0}, Vec3(1)).value) + ".character={}");
  const auto together = stage.play();
  for (Simulation* simulation : {alone.get(), together.get()}) drive(*simulation, 40, {0.3, 0.1});
  ASSERT_EQ(together->actors().size(), staying + 4);
  for (std::size_t i = 0; i < together->actors().size(); ++i) {
    const BodyState& state = together->actors()[i]->state;
    if (i < staying) {
      EXPECT_EQ(state.pose.position, alone->actors()[i]->state.pose.position) << i;
    } else {
      EXPECT_NEAR(state.pose.position.y, -200, 3) << i;
      EXPECT_LT(glm::length(state.velocity), 0.5) << i;
    }
  }
}

TEST(Simulation, ALooseBlockFallsAsGravitySaysAndLands) {
  Stage stage;
  const Id block = stage.addBlock({0, 20, 0}, Vec3(1), 10);
  const auto simulation = stage.play();
  drive(*simulation, 1);
  EXPECT_NEAR(simulation->actor(block)->state.velocity.y, -9.81, 1e-9);
  drive(*simulation, 4);
  EXPECT_NEAR(simulation->actor(block)->state.pose.position.y, 0, 0.01);
  EXPECT_LT(glm::length(simulation->actor(block)->state.velocity), 0.01);
}

TEST(Simulation, MotionIsTheSameFarFromTheOrigin) {
  const auto travel = [](double offset) {
    Stage stage;
    stage.set("terrain.origin.x=" + std::to_string(offset - 512));
    stage.addVehicle(standInTank(), {offset, 0, 0}, 90);
    const auto simulation = stage.play();
    drive(*simulation, 5, {0.3});
    return simulation->player()->state.pose.position.x - offset;
  };
  EXPECT_GT(travel(0), 1);
  EXPECT_NEAR(travel(100000), travel(0), 1e-3);
}

TEST(Simulation, LayersThatIgnoreEachOtherPassThrough) {
  for (const bool ignoring : {false, true}) {
    Stage stage;
    stage.addVehicle(standInTank());
    stage.addBlock({0, 0, 10}, {20, 5, 1});
    if (ignoring) stage.set("layers.1.ignores=[3]");
    const auto simulation = stage.play();
    drive(*simulation, 5, {1});
    EXPECT_EQ(simulation->player()->state.pose.position.z > 10, ignoring);
  }
}

TEST(Simulation, AChildRidesOnItsMovingParent) {
  Stage stage;
  const Id tank = stage.addVehicle(standInTank());
  const Id cargo = stage.addBlock({0, 2, -3}, Vec3(0.5));
  stage.set("Block.collider=null");
  stage.set("Block.parent=" + std::to_string(tank.value));
  const auto simulation = stage.play();
  drive(*simulation, 3, {1, 0.4});
  const Frame frame = frameOf(*simulation);
  const Instance& shown = *frame.batches.at(unitShape(Shape::Box).get())->instances()[0];
  EXPECT_EQ(shown.id, cargo);
  EXPECT_LT(glm::distance(shown.look.world.position, frame.player->pose.apply({0, 2, -3})), 1e-9);
}

TEST(FollowCamera, SettlesBehindThePlayerAndAboveTheGround) {
  Stage stage;
  stage.shapeGround(256, 2, [](double x, double) { return x < -6 ? -x - 6 : 0; });
  stage.addVehicle(standInTank(), Vec3(0), 90);
  const auto simulation = stage.play();
  drive(*simulation, 1);
  const Camera camera = frameOf(*simulation).camera.value();
  EXPECT_LT(camera.eye.x, -8);
  EXPECT_NEAR(camera.eye.z, 0, 0.01);
  EXPECT_GT(camera.eye.y, stage.level.terrain()->groundAt(camera.eye).y + 0.5);
}

}  // namespace
}  // namespace grouser
