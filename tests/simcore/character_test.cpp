#include <memory>
#include <vector>

#include "simcore/level/character_settings.h"
#include "simcore/level/scenery_settings.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class Character : public testing::Test {
 protected:
  /// A plain box 1.8 m tall, as the player.
  void start(const Vec3& position = Vec3(0), double headingDegrees = 0) {
    Entity walker;
    walker.name = "Walker";
    walker.position = position;
    walker.rotation.y = headingDegrees;
    walker.edit<BlockSettings>().size = {0.5, 1.8, 0.3};
    walker.edit<CharacterSettings>() = settings;
    stage.change([&](EditBuilder& edit) {
      id = edit.put(walker);
      edit.editSettings([&](LevelSettings& level) { level.player = id; });
    });
    play = stage.play();
  }

  const BodyState& state() const { return play->actor(id)->state; }
  const Vec3& place() const { return state().pose.position; }
  bool grounded() const { return play->actor(id)->controller->readout().grounded; }
  static Input walking(double degrees = 0, bool run = false) {
    return {.throttle = 1, .run = run, .heading = glm::radians(degrees)};
  }
  void slope(double degrees) {
    stage.shapeGround(200, 2, [&](double, double z) { return z * std::tan(glm::radians(degrees)); });
  }
  void turn(Id block, const Vec3& degrees) {
    stage.change(
        [&](EditBuilder& edit) { edit.editEntity(block, [&](Entity& entity) { entity.rotation = degrees; }); });
  }

  Stage stage;
  CharacterSettings settings;
  Id id;
  std::unique_ptr<Simulation> play;
};

TEST_F(Character, LetGoInTheAirItFallsAsGravitySays) {
  start({0, 20, 0});
  drive(*play, 0.5);
  EXPECT_NEAR(state().velocity.y, -4.905, 1e-9);
  drive(*play, 0.5);
  EXPECT_NEAR(state().velocity.y, -9.81, 1e-9);
  EXPECT_NEAR(place().y, 20 - 9.81 / 2, 1e-9);
  drive(*play, 2);
  EXPECT_NEAR(place().y, 0, 0.01);
  EXPECT_EQ(state().velocity, Vec3(0));
}

TEST_F(Character, AtItsFastestItDoesNotFallThroughAThinFloor) {
  stage.addBlock({0, 5, 0}, {4, 0.02, 4});
  start({0, 400, 0});
  drive(*play, 12, {}, [&] { ASSERT_GE(state().velocity.y, -55); });
  EXPECT_NEAR(place().y, 5.02, 0.01);
}

TEST_F(Character, ItWalksAndRunsRelativeToTheCameraAndFacesItsWay) {
  start(Vec3(0), 90);
  drive(*play, 1, {1});
  EXPECT_LT(glm::distance(state().velocity, Vec3(1.5, 0, 0)), 1e-6);
  drive(*play, 2, {.throttle = -1, .run = true});
  EXPECT_LT(glm::distance(state().velocity, Vec3(-4.5, 0, 0)), 1e-6) << "toward the camera, which does not swing";
  EXPECT_NEAR(state().ahead().x, -1, 1e-6);
  drive(*play, 1, {.throttle = 1, .steer = 1, .heading = 0});
  EXPECT_LT(glm::distance(state().velocity, glm::normalize(Vec3(-1, 0, 1)) * 1.5), 1e-6);
}

TEST_F(Character, AJumpReachesItsHeightOncePerPressAndStopsAtACeiling) {
  stage.addBlock({0, 2.1, 10}, {4, 0.2, 4});
  start();
  double top = 0;
  const auto note = [&] { top = std::max(top, place().y); };
  drive(*play, 2, {.jump = true}, note);
  EXPECT_NEAR(top, 0.9, 0.01);
  EXPECT_TRUE(grounded());
  drive(*play, 6.7, walking());
  top = 0;
  drive(*play, 1, {.jump = true}, note);
  EXPECT_NEAR(top, 0.3, 0.02);
}

TEST_F(Character, ItClimbsAStepOfItsStepHeightAndNoHigher) {
  for (const double height : {0.1, 0.2, 0.34, 0.38, 0.6}) {
    for (const bool run : {false, true}) {
      stage = {};
      stage.addBlock({0, 0, 12}, {20, height, 20});
      start();
      drive(*play, 4, walking(20, run));
      EXPECT_NEAR(place().y, height < 0.35 ? height : 0, 0.01) << height;
      EXPECT_EQ(place().z > 2, height < 0.35) << height;
    }
  }
}

TEST_F(Character, ItKeepsToStairsUpAndDown) {
  for (int i = 0; i < 10; ++i) stage.addBlock({0, 0, 6 + 0.14 * i}, {4, 0.18 * (i + 1), 10 - 0.28 * i});
  start();
  drive(*play, 4, walking(), [&] { ASSERT_TRUE(grounded()); });
  EXPECT_NEAR(place().y, 1.8, 0.01);
  drive(*play, 2.5, walking(180, true), [&] { ASSERT_TRUE(grounded()); });
  EXPECT_NEAR(place().y, 0, 0.01);
}

TEST_F(Character, ItStandsStillOnASlopeAndKeepsToItRunningUpAndDown) {
  slope(42);
  start();
  drive(*play, 1);
  const Vec3 stood = place();
  drive(*play, 60);
  EXPECT_EQ(place(), stood);
  drive(*play, 3, walking(0, true), [&] { ASSERT_TRUE(grounded()); });
  EXPECT_NEAR(state().velocity.z, 4.5, 0.05);
  drive(*play, 6, walking(170, true), [&] { ASSERT_TRUE(grounded()); });
  EXPECT_LT(place().z, -5);
}

TEST_F(Character, NeitherWalkingNorJumpingGetsItUpWhatIsTooSteep) {
  stage.shapeGround(200, 2, [](double, double z) { return std::max(z - 2, 0.0) * std::tan(glm::radians(50.0)); });
  start();
  for (int i = 0; i < 40; ++i) {
    Input input = walking(10, true);
    input.jump = i % 2 == 0;
    drive(*play, 0.25, input, [&] { ASSERT_LT(place().y, 1); });
  }
  start({20, 15, 14});
  drive(*play, 6);
  EXPECT_LT(place().y, 0.1) << "it slides down";
}

TEST_F(Character, ItSlidesAlongAWall) {
  stage.addBlock({0, 0, 2}, {100, 3, 1});
  start();
  drive(*play, 4, walking(30));
  EXPECT_NEAR(state().velocity.x, 1.5 * 0.5, 0.01);
  EXPECT_NEAR(place().z, 1.5 - 0.16 * 1.8, 0.01);
}

TEST_F(Character, InACornerOfAnyAngleItKeepsOutOfBothWallsAndKeepsStill) {
  for (const double half : {15.0, 30.0, 45.0, 70.0}) {
    stage = {};
    const double angle = glm::radians(half);
    for (const double side : {-1.0, 1.0}) {
      const Quat along = headingRotation(-side * angle);
      turn(stage.addBlock(Vec3(0, 0, 5) + along * Vec3(side * 0.1, 0, -3), {0.2, 3, 8}), {0, -side * half, 0});
    }
    start({0.3, 0, 0});
    drive(*play, 4, walking(3, true));
    const Vec3 wedged = place();
    drive(*play, 2, walking(3, true), [&] { ASSERT_LT(glm::distance(place(), wedged), 0.001) << half; });
    EXPECT_GT((5 - wedged.z) * std::sin(angle) - std::abs(wedged.x) * std::cos(angle), 0.288 - 0.001) << half;
    EXPECT_GT(wedged.z, 5 - 0.31 / std::sin(angle)) << half;
    drive(*play, 1, walking(180));
    EXPECT_LT(place().z, wedged.z - 0.3) << half;
  }
}

TEST_F(Character, WanderingAtRandomAmongTiltedBlocksItNeverEntersOne) {
  Random random(3);
  std::vector<Id> blocks;
  for (int i = 0; i < 40; ++i) {
    blocks.push_back(stage.addBlock({random.uniform(-8, 8), random.uniform(-0.5, 0.5), random.uniform(-8, 8)},
                                    {random.uniform(0.3, 3), random.uniform(0.1, 2.5), random.uniform(0.3, 3)}));
    turn(blocks.back(), {random.uniform(-40, 40), random.uniform(0, 180), random.uniform(-40, 40)});
  }
  start({0, 6, 0});
  double deepest = 0;
  double gone = 0;
  for (int i = 0; i < 100; ++i) {
    Input input = walking(glm::degrees(headingOf(-place())) + random.uniform(-110, 110), i % 3 == 0);
    input.jump = i % 2 == 0;
    drive(*play, 0.7, input, [&] {
      gone += glm::length(flat(state().velocity)) * stepSeconds;
      for (const Id block : blocks) {
        const Vec3 size = stage.level.entity(block)->get<BlockSettings>()->size;
        const Transform world = stage.level.world(block);
        for (const double height : {0.288, 0.9, 1.512}) {
          const Vec3 local = world.unapply(place() + upward * height);
          deepest = std::max(deepest, 0.288 - glm::distance(local, glm::clamp(local, -flat(size) / 2.0,
                                                                              flat(size) / 2.0 + upward * size.y)));
        }
      }
    });
  }
  EXPECT_LT(deepest, 0.03) << "Bullet rounds a box's corners by its margin";
  EXPECT_GT(gone, 40);
}

TEST_F(Character, ItRidesATankThatDrivesAndTurns) {
  const Id tank = stage.addVehicle(standInTank());
  start({0.3, 2.2, -1});
  drive(*play, 2);
  drive(*play, 0.1, {.next = true});
  ASSERT_EQ(play->player()->state.id, tank);
  const auto aboard = [&] { return play->actor(tank)->state.pose.unapply(place()); };
  const Vec3 seat = aboard();
  drive(*play, 4, {1});
  drive(*play, 4, {0.6, 0.6});
  EXPECT_GT(glm::length(place()), 25);
  EXPECT_LT(glm::distance(aboard(), seat), 0.05);
  EXPECT_GT(glm::dot(state().ahead(), play->actor(tank)->state.ahead()), 0.99);
}

TEST_F(Character, AVehicleShovesItAsideAndIsNotSlowed) {
  const Id car = stage.addVehicle(standInCar(), {0, 0, -15});
  const auto alone = stage.play();
  drive(*alone, 4, {1});
  start({0.6, 0, 0});
  play->submit({0, Input{.next = true}});
  drive(*play, 4, {1}, [&] { ASSERT_GT(place().y, -0.001); });
  EXPECT_LT(glm::distance(play->actor(car)->state.pose.position, alone->actor(car)->state.pose.position), 1e-6);
  EXPECT_GT(glm::distance(place(), Vec3(0.6, 0, 0)), 0.5);
}

TEST_F(Character, ItLosesNoSpeedOnLeavingALedge) {
  stage.addBlock({0, 0, 0}, {10, 20, 10});
  for (const double stickSpeed : {-2.0, 0.0}) {
    for (const bool runs : {false, true}) {
      for (const double z : {0.0, 0.011, 0.037}) {
        settings.stickSpeed = stickSpeed;
        if (id) stage.change([&](EditBuilder& edit) { edit.remove({id}); });
        start({0, 20, z});
        drive(*play, 0.6, walking(0, runs));
        for (Vec3 before = state().velocity; place().y > 15; before = state().velocity) {
          drive(*play, stepSeconds, walking(0, runs));
          ASSERT_LT(state().velocity.y, before.y + 0.01) << place().z;
          ASSERT_GT(state().velocity.z, before.z - 0.01) << place().z;
        }
      }
    }
  }
}

TEST_F(Character, ItsWeightRestsOnWhatItStandsOn) {
  const Id car = stage.addVehicle(standInCar());
  stage.set("Car.car.body.mass=1000");
  settings.mass = 90;
  start({0, 1.52, 0});
  drive(*play, 5);
  double load = 0;
  for (int wheel = 0; wheel < 4; ++wheel) load += play->actor(car)->body->gear()->load(wheel);
  EXPECT_NEAR(load / gravity, 1090, 1);
}

TEST_F(Character, ItStandsStillOnABoxMuchLighterThanItself) {
  const Id box = stage.addBlock(Vec3(0), {0.6, 0.3, 0.6}, 2);
  start({0.1, 0.31, 0});
  drive(*play, 10);
  EXPECT_LT(glm::length(play->actor(box)->state.pose.position), 0.02);
  EXPECT_NEAR(place().y, 0.3, 0.02);
}

TEST_F(Character, AVehicleCannotPushItThroughAWall) {
  for (const double speed : {1.0, 4.0, 15.0}) {
    stage = Stage();
    const Id car = stage.addVehicle(standInCar(), {0, 0, -3.2});
    stage.addBlock({0, 0, 0.55}, {30, 5, 0.1});
    start({0.2, 0, 0});
    for (int step = 0; step < 3 * stepsPerSecond; ++step) {
      Body& body = *play->actor(car)->body;
      if (body.pose().position.z < -1.9) body.setVelocity(forward * speed, Vec3(0));
      drive(*play, stepSeconds);
      ASSERT_LT(place().z, 0.5) << speed;
    }
  }
}

TEST_F(Character, ItPassesThroughALayerThatItIgnores) {
  stage.addBlock({0, 0, 2}, {10, 3, 1});
  stage.set("layers.5.ignores=[2]");
  start();
  drive(*play, 4, walking());
  EXPECT_GT(place().z, 5);
}

TEST_F(Character, ItGetsIntoACarDrivesItAndGetsOutWhereThereIsRoom) {
  const Id car = stage.addVehicle(standInCar(), {0, 0, 6});
  stage.addBlock({1.7, 0, 60}, {1, 3, 100});
  start();
  drive(*play, 0.1, {.enter = true});
  EXPECT_EQ(play->player()->state.id, id) << "it is too far away";
  drive(*play, 2, walking());
  EXPECT_EQ(frameOf(*play).status.beside, "Car");
  drive(*play, 3, {.throttle = 1, .enter = true});
  EXPECT_EQ(play->player()->state.id, car);
  // An edit of the level's settings makes every actor anew.
  play->submit({play->steps(), stage.change([](EditBuilder& edit) {
                  edit.editSettings([](LevelSettings& level) { level.credits = {"x"}; });
                })});
  drive(*play, 4, {0, 0, 1});
  EXPECT_EQ(play->player()->state.id, car);
  EXPECT_TRUE(frameOf(*play).status.canAlight);
  drive(*play, 1, {.enter = true});
  EXPECT_EQ(play->player()->state.id, id);
  EXPECT_GT(place().z, 12);
  EXPECT_NEAR(place().z, play->actor(car)->state.pose.position.z, 0.5);
  EXPECT_LT(place().x, -1.2) << "the wall is on its left";
  EXPECT_NEAR(place().y, 0, 0.01);
}

TEST_F(Character, OneKeyGoesRoundTheVehiclesAndWhatIsLeftBrakes) {
  const Id car = stage.addVehicle(standInCar(), {10, 0, 0});
  const Id tank = stage.addVehicle(standInTank(), {-10, 0, 0});
  stage.addBlock({0, 0, -5}, Vec3(1), 10);
  start();
  for (const Id expected : {car, tank, id}) {
    drive(*play, 2, {.throttle = 1, .next = true});
    EXPECT_EQ(play->player()->state.id, expected);
    EXPECT_GT(play->player()->state.forwardSpeed(), 1);
    drive(*play, 0.1);
  }
  EXPECT_NEAR(play->actor(car)->state.forwardSpeed(), 0, 0.01);
}

}  // namespace
}  // namespace grouser
