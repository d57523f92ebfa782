#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

const Instance& playerIn(const Frame& frame, const Simulation& simulation) {
  return *frame.batches.at(simulation.player()->look.model.get())->instances()[0];
}

TEST(RunningGear, ATankRestsAsModelledWithItsWeightShared) {
  Stage stage;
  stage.addVehicle(standInTank());
  stage.set("player.tank.body.mass=42000");
  const auto simulation = stage.play();
  drive(*simulation, 3);
  EXPECT_LT(glm::length(simulation->player()->state.pose.position), 1e-3);
  for (int wheel = 0; wheel < 14; ++wheel)
    EXPECT_NEAR(simulation->player()->body->gear()->load(wheel), 3000 * 9.81, 30);
}

TEST(RunningGear, AWheelOnAPlankRisesOntoItAndItsBoneBendsTheTrack) {
  Stage stage;
  stage.addVehicle(standInTank());
  stage.addBlock({1.4, 0, 0}, {1, 0.15, 0.2});
  const auto simulation = stage.play();
  drive(*simulation, 3);
  const Frame frame = frameOf(*simulation);
  const Instance& tank = playerIn(frame, *simulation);
  const auto underside = [&](int index) {
    const Wheel& wheel = tank.look.model->chassis.wheels[index];
    EXPECT_NEAR(transformPoint(tank.pose[wheel.bone].motion, wheel.hub).y,
                transformPoint(tank.pose[wheel.nodes[0]].motion, wheel.hub).y, 1e-5);
    return tank.look.world.apply(transformPoint(tank.pose[wheel.bone].motion, flat(wheel.hub))).y;
  };
  EXPECT_NEAR(underside(3), 0.15, 0.005);
  for (const int wheel : {0, 1, 5, 6, 10}) EXPECT_NEAR(underside(wheel), 0, 0.005);
}

TEST(RunningGear, TextureAndRimsMoveWithTheGround) {
  Stage stage;
  stage.addVehicle(standInTank());
  stage.set("player.tank.top_speed=1.5");
  const auto simulation = stage.play();
  drive(*simulation, 5, {1});
  const Frame first = frameOf(*simulation);
  drive(*simulation, 0.2, {1});
  const Frame second = frameOf(*simulation);
  const Instance& before = playerIn(first, *simulation);
  const Instance& after = playerIn(second, *simulation);
  const double moved = after.look.world.position.z - before.look.world.position.z;
  ASSERT_GT(moved, 0.25);

  const int track = before.look.model->model->find("Track_line_left");
  EXPECT_NEAR(glm::fract(after.pose[track].uvShift.x - before.pose[track].uvShift.x) / 2, moved, 0.01 * moved);
  for (const Wheel& wheel : before.look.model->chassis.wheels) {
    const Mat3f turn =
        Mat3f(after.pose[wheel.nodes[0]].motion) * glm::transpose(Mat3f(before.pose[wheel.nodes[0]].motion));
    EXPECT_NEAR(std::atan2(turn[1].z, turn[1].y) * wheel.radius, moved, 0.01 * moved);
  }
}

TEST(RunningGear, SteeringAlonePivotsOnTheSpot) {
  Stage stage;
  stage.addVehicle(standInTank());
  const auto simulation = stage.play();
  drive(*simulation, 3, {0, 1});
  const BodyState& state = simulation->player()->state;
  EXPECT_LT(headingOf(state.ahead()), glm::radians(-45.0));
  EXPECT_LT(glm::length(state.pose.position), 0.1);
  const std::vector<Shaft>& belts = simulation->player()->body->gear()->shafts;
  EXPECT_NEAR(belts[0].speed, -belts[1].speed, 0.01);
}

}  // namespace
}  // namespace grouser
