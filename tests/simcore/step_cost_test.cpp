// The shortcuts that make a step quick must not change what happens in it.

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace {
std::atomic<long> allocations = 0;
}  // namespace

// Bullet's own allocations go past these, to malloc.
#ifndef GROUSER_SANITIZED
void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size + (size == 0))) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }
#endif

namespace grouser {
namespace {

double gentleBumps(double x, double z) { return 0.2 * std::sin(x / 2.3) * std::cos(z / 2.9); }

TEST(StepCost, ASteadyStepAllocatesNothing) {
#ifdef GROUSER_SANITIZED
  GTEST_SKIP() << "the sanitizer has operator new for itself";
#endif
  Stage stage;
  stage.shapeGround(400, 2, gentleBumps);
  stage.addGrid(3, 70, JunctionKind::Lights, 2);
  const Id car = stage.addAsset(standInCar());
  for (int i = 0; i < 12; ++i)
    stage.addVehicle(car, {-55 + 20 * (i % 3), 0.3, 70 * (i / 6) + 2 + 3 * (i / 3 % 2)}, 90, true);
  stage.addVehicle(standInTank(), {150, 0.3, 150});
  stage.addBlock({150, 0.3, 156}, Vec3(1.5), 200);
  stage.addBlock({147, -0.2, 156}, {2, 0.3, 2});
  const auto simulation = stage.play();
  drive(*simulation, 240, {.throttle = 0.4, .steer = 0.6});
  int steps = 0;
  for (int i = 0; i < 3600; ++i) {
    const long before = allocations;
    simulation->step();
    steps += allocations != before;
  }
  EXPECT_EQ(steps, 0);
  EXPECT_GT(glm::length(simulation->player()->state.velocity), 0.5);
}

TEST(StepCost, AVehicleMovesTheSameWhoeverIsSolvedWithIt) {
  for (const bool tracked : {true, false}) {
    Stage stage;
    stage.shapeGround(400, 2, gentleBumps);
    stage.addVehicle(tracked ? standInTank() : standInCar(), {0, 0.3, 0});
    const auto alone = stage.play();
    for (int i = 0; i < 7; ++i)
      stage.addVehicle(i % 3 == 0 ? standInTank() : i % 3 == 1 ? standInBus() : standInCar(), {-150 + 20 * i, i, -150});
    const auto among = stage.play();
    for (Simulation* simulation : {alone.get(), among.get()}) drive(*simulation, 6, {.throttle = 1, .steer = 0.3});
    EXPECT_GT(glm::length(alone->player()->state.pose.position), 10);
    EXPECT_EQ(alone->player()->state.pose, among->player()->state.pose);
  }
}

TEST(StepCost, ATumbleWithoutBulletIsTheSameAsWithIt) {
  Stage stage;
  const Vec3 size(1, 2, 4);
  const Id block = stage.addBlock({0, 200, 0}, size, 12);
  const auto simulation = stage.play();
  Body& body = *simulation->actor(block)->body;
  body.setVelocity({3, 5, 0}, {0.3, 3, 0.2});  // Near the middle axis, about which a spin is unstable.
  Motion own = body.motion();
  const Vec3 squared = size * size;
  for (int i = 0; i < 240; ++i) {
    own.coast({squared.y + squared.z, squared.x + squared.z, squared.x + squared.y});
    simulation->step();
  }
  EXPECT_LT(glm::distance(own.centre, body.centreOfMass()), 1e-9);
  EXPECT_LT(glm::distance(own.spin, body.spin()), 1e-6);
  EXPECT_LT(glm::distance(own.axes[1], body.axes()[1]), 1e-6);
}

TEST(StepCost, AVehicleIsInBulletsWorldOnlyWhileSomethingIsWithinReach) {
  Stage stage;
  stage.addVehicle(standInCar());
  stage.addBlock({0, 0, 30}, {6, 2, 1});
  const auto simulation = stage.play();
  const Body& car = *simulation->player()->body;
  drive(*simulation, 1, {.throttle = 1});
  EXPECT_FALSE(car.isInBullet());
  drive(*simulation, 6, {.throttle = 1});
  EXPECT_TRUE(car.isInBullet());
  EXPECT_NEAR(car.pose().position.z + car.gear()->spec().bounds.high.z, 29.5, 0.1);
  drive(*simulation, 3, {.throttle = -1});
  EXPECT_FALSE(car.isInBullet());
}

TEST(StepCost, BoxesOnBumpyGroundComeToRestOnItAndSleep) {
  Stage stage;
  stage.shapeGround(100, 1, gentleBumps);
  for (int i = 0; i < 60; ++i)
    stage.addBlock({-40 + 7.3 * (i % 10), 0.4, -30 + 1.03 * i}, {1.5 + i % 3, 0.8, 1.5}, 200);
  const auto simulation = stage.play();
  drive(*simulation, 8);
  for (const auto& box : simulation->actors()) {
    EXPECT_EQ(box->state.velocity, Vec3(0)) << box->state.id.value;
    double least = infinity;
    for (int x = -40; x <= 40; ++x) {
      for (int z = -40; z <= 40; ++z) {
        const Vec3 under = box->state.pose.apply(Vec3(x, 0, z) / 80.0);
        least = std::min(least, under.y - stage.level.terrain()->groundAt(under).y);
      }
    }
    EXPECT_NEAR(least, 0, 0.005) << box->state.id.value;
  }
}

}  // namespace
}  // namespace grouser
