#include "importers/project/missile_sample.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class Missiles : public testing::Test {
 protected:
  void SetUp() override {
    stage.level = makeMissiles().value().level;
    stage.shapeGround(512, 128, [](double, double) { return 0; });
  }
  void place(const Vec3& point) { stage.set("Target.position=" + toJson(point).dump()); }
  void run(double seconds, const Input& input = {}, const std::function<void()>& each = {}) {
    if (!simulation) simulation = stage.play();
    drive(*simulation, seconds, input, each);
  }
  const std::vector<Projectile>& flying() const { return simulation->weapons().projectiles().inFlight(); }
  int hits() const { return simulation->weapons().scores().begin()->second.hits; }
  /// For one missile, or infinity if it misses.
  double secondsToHit() {
    stage.set("Launcher.launcher.interval=100");
    simulation = stage.play();
    while (hits() == 0 && simulation->seconds() < 30) simulation->step();
    return hits() > 0 ? simulation->seconds() : infinity;
  }

  Stage stage;
  std::unique_ptr<Simulation> simulation;
};

TEST_F(Missiles, TheyLeaveOnTheTimerKeepTheirSpeedAndTurnNoFasterThanTheirRate) {
  std::map<Id, Vec3> velocities;
  double fastest = 0;
  run(19, {}, [&] {
    for (const Projectile& missile : flying()) {
      const Vec3 now = missile.state.velocity;
      const Vec3 before = std::exchange(velocities.try_emplace(missile.state.id, now).first->second, now);
      fastest = std::max(
          fastest, glm::degrees(std::atan2(glm::length(glm::cross(before, now)), glm::dot(before, now))) / stepSeconds);
      EXPECT_NEAR(glm::length(now), 5, 1e-9);
      EXPECT_GT(glm::distance(missile.state.pose.position, Vec3(16, 1, -7)), 1.5);
    }
  });
  EXPECT_NEAR(fastest, 90, 1e-6);
  EXPECT_EQ(velocities.size(), 10U);
  EXPECT_EQ(hits() + flying().size(), 10U);
}

TEST_F(Missiles, AThousandStillTargetsAllRoundAreAllHit) {
  stage.set("Target.block.size=0.2,0.2,0.2");
  Random random(1);
  double longest = 0;
  for (int i = 0; i < 1000; ++i) {
    // Near ones are the hard ones, so half are within 10 m. Every other one is on the ground.
    const double distance = 2 * std::pow(25, random.uniform());
    const double rise = i % 2 == 0 ? 0 : random.uniform(0, pi / 2);
    const Vec3 point =
        headingRotation(i < 20 ? pi : random.uniform(-pi, pi)) * Vec3(0, std::sin(rise), std::cos(rise)) * distance;
    place(point);
    const double seconds = secondsToHit();
    EXPECT_LT(seconds, 30) << toJson(point).dump();
    longest = std::max(longest, seconds);
  }
  measured("longest flight", longest);
}

TEST_F(Missiles, LeadingACrossingTargetTakesTheTimeOfTheIntercept) {
  place({0, 0.3, 40});
  stage.set("Target.target.speed=3");
  stage.set("Target.target.waypoints=[[200, 0, 0]]");
  const double chasing = secondsToHit();
  stage.set("Launcher.launcher.missile.lead=true");
  // At 5 m/s against 3 across, it closes at 4 m/s, and the last 1.5 m or so are the fuse and the box.
  EXPECT_NEAR(secondsToHit(), (39.2 - 1.5) / 4, 0.2);
  EXPECT_GT(chasing, secondsToHit() + 1);
}

TEST_F(Missiles, AtThreeHundredMetresASecondOneHitsAThinWallInItsWay) {
  stage.set("Launcher.launcher.missile.speed=300");
  place({0, 0, 200});
  const Id wall = stage.addBlock({0, 0, 102.3}, {10, 5, 0.02});
  run(1, {}, [&] { EXPECT_TRUE(flying().empty() || flying()[0].state.pose.position.z < 102.3); });
  EXPECT_EQ(hits() + flying().size(), 0U);
  stage.set("layers.3.ignores=[2]");
  EXPECT_LT(secondsToHit(), 1) << wall.value;
}

TEST_F(Missiles, OneWhoseTargetIsGoneFliesStraightOnUntilItsTimeIsUp) {
  place({0, 5, 30});
  stage.set("Target.target.hit_points=1");
  stage.set("Launcher.launcher.missile.lifetime=10");
  run(7);
  EXPECT_EQ(simulation->level().entities().size(), 1U);
  ASSERT_EQ(flying().size(), 2U);
  const Vec3 velocity = flying()[0].state.velocity;
  run(4.9);
  EXPECT_EQ(flying().at(0).state.velocity, velocity);
  run(2.2);
  EXPECT_TRUE(flying().empty());
  EXPECT_EQ(hits(), 1);
}

TEST_F(Missiles, ATargetWhoseHitPointsAreLoweredBelowItsHitsFallsToTheNext) {
  run(19);
  const int before = hits();
  ASSERT_GT(before, 1);
  const Id target = simulation->weapons().scores().begin()->first;
  simulation->submit({0, stage.change([&](EditBuilder& edit) {
                        edit.editEntity(target, [](Entity& entity) { entity.edit<TargetSettings>().hitPoints = 1; });
                      })});
  run(5);
  EXPECT_EQ(hits(), before + 1);
  EXPECT_FALSE(simulation->level().entity(target));
}

TEST(Guns, EachTankReloadsByItself) {
  Stage stage;
  stage.addVehicle(standInTank(), {30, 0, 0});
  stage.addVehicle(standInTank());
  const auto simulation = stage.play();
  for (const Input& input : {Input{.fire = true}, Input{.next = true}, Input{.fire = true}})
    drive(*simulation, 0.05, input);
  EXPECT_EQ(simulation->weapons().projectiles().inFlight().size(), 2U);
}

TEST_F(Missiles, ABlastPushesWhatIsNearAndNotWhatIsFar) {
  place({0, 0, 20});
  const Id near = stage.addBlock({2, 0, 18.5}, Vec3(1), 60);
  const Id far = stage.addBlock({-6, 0, 18.5}, Vec3(1), 60);
  run(5.4);
  EXPECT_GT(simulation->actor(near)->state.pose.position.x, 4);
  EXPECT_NEAR(simulation->actor(far)->state.pose.position.x, -6, 1e-3);
}

TEST_F(Missiles, ALauncherRidesOnThePlayerAndFiresOnTheKeyAtTheLockedTarget) {
  const Id tank = stage.addVehicle(standInTank());
  Id other;
  stage.change([&](EditBuilder& edit) { other = edit.put(makeTarget("Other", {-30, 0, 60})); });
  for (const char* field : {"parent=Tank", "position.y=2", "launcher.trigger=key", "launcher.targeting=locked"})
    stage.set(std::string("Launcher.") + field);
  run(3, {1});
  EXPECT_TRUE(flying().empty());
  run(stepSeconds, {.aim = Vec3(-25, 0, 55), .launch = true});
  EXPECT_LT(levelDistance(flying().at(0).state.pose.position, simulation->actor(tank)->state.pose.position), 1);
  run(15, {0, 0, 1});
  EXPECT_EQ(simulation->weapons().scores().at(other).hits, 1);
  EXPECT_EQ(hits(), 0);
}

TEST_F(Missiles, AShellFliesAParabolaAndItsRecoilKeepsTheMomentum) {
  stage.set("Launcher.launcher=null");
  stage.shapeGround(
      1024, 128, [](double, double) { return 0; }, ice);
  const Id tank = stage.addVehicle(standInTank());
  for (const char* field : {"body.mass=40000", "gun.shell_mass=40", "gun.muzzle_speed=200"})
    stage.set(std::string("player.tank.") + field);
  run(1);
  run(stepSeconds, {.fire = true});
  const BodyState start = flying().at(0).state;
  EXPECT_NEAR(simulation->actor(tank)->body->velocity().z, -40.0 * 200 / 40000, 0.002);
  run(0.3, {.fire = true});
  ASSERT_EQ(flying().size(), 1U);
  EXPECT_LT(glm::distance(flying()[0].state.pose.position,
                          start.pose.position + start.velocity * 0.3 - upward * (gravity * 0.09 / 2)),
            1e-6);
  run(1);
  EXPECT_TRUE(flying().empty());
}

}  // namespace
}  // namespace grouser
