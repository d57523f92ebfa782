// Things that give way.
#include "simcore/sim/recording/run.h"
#include "tests/support/mission_fixture.h"

namespace grouser {
namespace {

class Breakables : public MissionFixture {
 protected:
  Id addPole(double x, double z, double strength, BreakEffect effect = BreakEffect::Fall) {
    const Id pole = stage.addBlock({x, 0, z}, {0.4, 6, 0.4}, 0, Shape::Pole);
    give(pole, BreakableSettings{{}, strength, effect});
    return pole;
  }
};

TEST_F(Breakables, TheVehicleLosesJustTheirStrength) {
  const Id player = addVehicle(tank, 0, 0, 0, true);
  addPole(0.8, 60, 60'000);
  double speed = 0, lost = 0;
  run(14, {1}, [&] {
    const double now = simulation->actor(player)->body->velocity().z;
    if (count(EventKind::Broken) == 1 && lost == 0) lost = speed - now;
    speed = now;
  });
  // The engine adds about 1% in that step.
  EXPECT_NEAR(lost * simulation->actor(player)->body->setup().mass / 60'000, 1, 0.02);
  EXPECT_EQ(count(EventKind::Collided), 0);
}

TEST_F(Breakables, ATankFlattensWhatStopsACar) {
  const Id pole = addPole(0, 30, BreakableSettings::treeStrength), light = addVehicle(car, 0, 0, 0, true);
  run(10, {1});
  EXPECT_EQ(count(EventKind::Broken), 0);
  EXPECT_LT(at(light).z, 29);
  stage.change([&](EditBuilder& edit) { edit.remove({light}); });
  const Id heavy = addVehicle(tank, 0, 0, 0, true);
  restart();
  run(12, {1});
  EXPECT_EQ(all(EventKind::Broken, pole).at(0).other, heavy);
  EXPECT_GT(at(heavy).z, 50);
  EXPECT_GT(simulation->stateOf(pole)->up().z, 0.999) << "it lies the way that it was pushed";
}

TEST_F(Breakables, ATankPushesOneOverFromAStandstillButNotByPassingIt) {
  const Id player = addVehicle(tank, 0, 0, 0, true);
  run(0.1);
  const Box hull = simulation->actor(player)->body->gear()->spec().bounds;
  const Id ahead = addPole(0.9, hull.high.z + 0.22, BreakableSettings::treeStrength);
  addPole(hull.high.x + 0.4, 20, 100);
  restart();
  run(2);
  EXPECT_EQ(count(EventKind::Broken), 0);
  run(12, {0.7});
  EXPECT_GT(at(player).z, 25);
  EXPECT_EQ(count(EventKind::Broken), 1);
  EXPECT_EQ(count(EventKind::Broken, ahead), 1);
}

TEST_F(Breakables, AFastCarGoesThroughAWeakOneAndAShellShattersAnother) {
  const Id player = addVehicle(car, 0, -450, 0, true);
  addPole(0, 100, 2000);
  run(24, {1});
  EXPECT_GT(at(player).z, 120);
  EXPECT_GT(state(player).forwardSpeed(), 25);
  EXPECT_EQ(count(EventKind::Collided), 0);
  addVehicle(tank, 50, 0, 0, true);
  const Id shot = addPole(50, 40, 1e6, BreakEffect::Shatter);
  restart();
  run(1, {.aim = Vec3(50, 2, 40)});
  run(1, {.aim = Vec3(50, 2, 40), .fire = true});
  EXPECT_EQ(count(EventKind::Broken, shot), 1);
  EXPECT_EQ(simulation->level().entity(shot), nullptr);
}

TEST_F(Breakables, AJunctionsSignFalls) {
  stage.addRoad({{0, -80}, {0, 80}}, twoWay());
  stage.addRoad({{-80, 0}, {80, 0}}, twoWay());
  stage.addJunction({0, 0}, JunctionKind::Lights);
  const Vec3 post = compileRoads(stage.level)
                        ->pavings.at(compileRoadNetwork(stage.level).stretches.size())
                        .posts.at(0)
                        .place.position;
  const Vec3 out = std::abs(post.x) > std::abs(post.z) ? Vec3(post.x, 0, 0) : Vec3(0, 0, post.z);
  const Vec3 start = post + glm::normalize(out) * 25.0;
  const Id player = addVehicle(tank, start.x, start.z, glm::degrees(headingOf(-out)), true);
  run(7, {1});
  EXPECT_EQ(count(EventKind::Broken), 1);
  EXPECT_GT(state(player).forwardSpeed(), 5);
  EXPECT_NEAR(simulation->snapshot().mission.fallenPosts.at(0).tilt, pi / 2, 0.1);
}

TEST_F(Breakables, ARewindRestoresThemAndTakingOverMeetsThemAgain) {
  addVehicle(tank, 0, 0, 0, true);
  const Id pole = addPole(0, 150, 5000);
  grouser::Run played({stage.level, 0, {{0, Input{0.5}}}}, stage.models());
  while (played.steps() < 40 * stepsPerSecond) played.step();
  ASSERT_EQ(played.log().size(), 1);
  const std::int64_t broke = played.log()[0].step;
  ASSERT_GT(broke, Recording::stepsPerCheckpoint + 30);
  EXPECT_FALSE(played.level().entity(pole)->get<ColliderSettings>());
  played.seek(broke - 30);
  EXPECT_EQ(played.level().entities().at(pole), stage.level.entities().at(pole));
  played.submit(Input{0.5});
  EXPECT_THAT(played.log(), testing::IsEmpty());
  for (int i = 0; i < 60; ++i) played.step();
  EXPECT_EQ(played.log().at(0).step, broke);
}

}  // namespace
}  // namespace grouser
