#include "simcore/roads/segment.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

TEST(Traffic, ACarKeepsToItsLaneAndItsLimitRoundALoop) {
  Stage stage;
  const Id road = stage.addRoad({{0, 0}, {0, 150}, {25, 175}, {50, 150}, {50, 0}, {25, -25}});
  stage.link(road, road);
  const Id car = stage.addVehicle(stage.addAsset(standInCar()), Vec3(0), 0, true);
  const Path centre = centreLine(stage.level, road);
  const auto simulation = stage.play();
  const BodyState& state = simulation->actor(car)->state;
  double travelled = 0;
  double fastest = 0;
  drive(*simulation, 70, {}, [&] {
    travelled += state.forwardSpeed() * stepSeconds;
    fastest = std::max(fastest, state.forwardSpeed());
    if (simulation->steps() % 20 != 0) return;
    EXPECT_LT(glm::length(flat(centre.at(centre.nearest(state.pose.position)) - state.pose.position)), 0.5);
  });
  EXPECT_GT(travelled, centre.length());
  EXPECT_THAT(fastest, testing::AllOf(testing::Gt(12.5), testing::Lt(13.9)));
}

TEST(Traffic, CarsQueueBehindATankAndGoOnWhenItLeaves) {
  Stage stage;
  stage.addRoad({{0, 0}, {0, 300}});
  stage.addVehicle(standInTank(), {0, 0, 150}, 90);
  const Id asset = stage.addAsset(standInCar());
  const Id first = stage.addVehicle(asset, {0, 0, 20}, 0, true);
  const Id second = stage.addVehicle(asset, {0, 0, 5}, 0, true);
  const auto simulation = stage.play();
  const auto at = [&](Id id) { return simulation->actor(id)->state.pose.position.z; };
  drive(*simulation, 35);
  EXPECT_NEAR(150 - 1.7 - (at(first) + 2.2), 2, 0.4);  // The driver's gap, from its nose to the tank's side.
  EXPECT_NEAR(at(first) - at(second) - 4.4, 2, 0.4);
  EXPECT_LT(glm::length(simulation->actor(second)->state.velocity), 0.01);
  drive(*simulation, 5, {1});
  drive(*simulation, 40, {0, 0, 1});
  EXPECT_NEAR(at(first) + 2.2, 300, 0.5);  // At the dead end.
}

TEST(Traffic, AForkSharesCarsByWeightAndAMergeHasNoCrash) {
  Stage stage;
  stage.addAsset(standInCar());
  const Id ring = stage.addRoad({{0, 70}, {0, 85}, {-30, 115}, {-60, 85}, {-60, -85}, {-30, -115}, {0, -85}, {0, -70}});
  const Id near = stage.addRoad({{0, -55}, {0, 55}});
  const Id far = stage.addRoad({{8, -55}, {16, -30}, {16, 30}, {8, 55}});
  stage.link(ring, near, 3);
  stage.link(ring, far, 1);
  for (const Id branch : {near, far}) stage.link(branch, ring);
  stage.set("traffic.cars=14");
  const auto simulation = stage.play({3});
  ASSERT_EQ(simulation->actors().size(), 14U);
  std::array<double, 2> passes{};
  double closest = infinity;
  drive(*simulation, 600, {}, [&] {
    for (const auto& actor : simulation->actors()) {
      const Vec3& position = actor->state.pose.position;
      if (position.x > -10 && position.z >= 0 && position.z < actor->state.velocity.z * stepSeconds)
        ++passes[position.x > 8];
      for (const auto& other : simulation->actors()) {
        if (other != actor && simulation->steps() % 10 == 0)
          closest = std::min(closest, glm::distance(position, other->state.pose.position));
      }
    }
  });
  EXPECT_GT(passes[0] + passes[1], 120);
  EXPECT_NEAR(passes[1] / (passes[0] + passes[1]), 0.25, 0.1);  // Three standard deviations.
  EXPECT_GT(closest, 4.4);
}

TEST(Traffic, KeepsToItsSideOfAWideRoad) {
  for (const Side side : bothSides) {
    Stage stage;
    stage.addRoad({{0, 0}, {0, 300}});
    stage.set("Road.road.width=8");
    stage.set("traffic.side=" + choiceName(side));
    const Id car = stage.addVehicle(stage.addAsset(standInCar()), Vec3(0), 0, true);
    const auto simulation = stage.play();
    drive(*simulation, 12);
    EXPECT_NEAR(simulation->actor(car)->state.pose.position.x, 2 * signOf(side), 0.1);
  }
}

TEST(Traffic, TheSameDriverSteersATank) {
  Stage stage;
  stage.addRoad({{0, 0}, {0, 40}, {30, 70}, {80, 70}});
  const Id tank = stage.addVehicle(stage.addAsset(standInTank()), Vec3(0), 0, true);
  const auto simulation = stage.play();
  drive(*simulation, 45);
  EXPECT_LT(glm::distance(simulation->actor(tank)->state.pose.position, Vec3(76.5, 0, 70)), 1.5);
}

TEST(Car, TurnsOnTheCircleThatItsSteeringGives) {
  Stage stage;
  stage.addVehicle(standInCar());
  stage.set("player.car.top_speed=3");
  const auto simulation = stage.play();
  drive(*simulation, 6, {0.5, 0.5});
  const BodyState& state = simulation->player()->state;
  EXPECT_NEAR(state.forwardSpeed() / -state.spin.y, 2.66 / std::tan(glm::radians(19.0)), 0.1);
}

}  // namespace
}  // namespace grouser
