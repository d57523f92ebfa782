// Health, armour, wrecks and gunners.
#include "tests/support/mission_fixture.h"

namespace grouser {
namespace {

class Combat : public MissionFixture {
 protected:
  Id addGunner(double x, double z, const GunnerSettings& gunner = {.spread = 0}) {
    const Id id = addVehicle(tank, x, z);
    give(id, TeamSettings{{}, "Red"});
    give(id, gunner);
    return id;
  }
  Id addVictim(Id model, double x, double z, double degrees,
               const HealthSettings& health = {.hitPoints = 1e6, .criticalChance = 0}) {
    const Id id = addVehicle(model, x, z, degrees);
    give(id, TeamSettings{{}, "Blue"});
    give(id, health);
    return id;
  }
  void runUntil(EventKind kind, double seconds = 30) {
    for (int i = 0; i < seconds * stepsPerSecond && count(kind) == 0; ++i) run(stepSeconds);
  }
};

TEST_F(Combat, ArmourStopsItsShareOnEachSide) {
  addGunner(0, 0);
  const Id victim = addVictim(tank, 0, 100, 0, {.hitPoints = 100, .armour = {{}, 0.8, 0.5, 0.1}});
  for (const auto& [degrees, stopped] : {std::pair(180, 0.8), {90, 0.5}, {-90, 0.5}, {0, 0.1}}) {
    set(victim, "rotation.y=" + std::to_string(degrees));
    restart();
    runUntil(EventKind::Hit);
    EXPECT_NEAR(simulation->mission().healthOf(victim).value(), 1 - 0.5 * (1 - stopped), 1e-9) << degrees;
  }
}

TEST_F(Combat, AGunnerWaitsForItsReactionTimeAndTurnsItsTurret) {
  const Id gunner = addGunner(0, 0, {.reactionTime = 4, .spread = 0});
  addVictim(tank, 0, 200, 0);
  runUntil(EventKind::Fired);
  EXPECT_THAT(simulation->seconds(), testing::AllOf(testing::Ge(4), testing::Lt(4.5)));
  set(gunner, "rotation.y=170");
  restart();
  runUntil(EventKind::Hit);
  EXPECT_EQ(count(EventKind::Hit), 1);
  EXPECT_EQ(count(EventKind::Fired), 1);
}

TEST_F(Combat, ItAllowsForLeadAndDrop) {
  // At 150 m/s over 400 m, the shell falls 35 m and the target moves 27 m.
  const Id gunner = addGunner(0, -200);
  set(gunner, "tank.gun.muzzle_speed=150");
  const Id victim = addVictim(car, -150, 200, 90);
  give(victim, OrdersSettings{.route = add(RouteSettings{{}, {{400, 0, 200}}}), .speed = 10});
  for (const char* allows : {"true", "false"}) {
    set(gunner, std::string("tank.gun.allows_for_drop=") + allows);
    set(gunner, "tank.gun.blast.impulse=0");
    restart();
    run(8);
    events.clear();
    run(24);
    EXPECT_GE(count(EventKind::Exploded), 10);
    EXPECT_GE(count(EventKind::Hit, victim), count(EventKind::Exploded) - 1) << allows;
  }
}

TEST_F(Combat, TheSpreadIsTheStandardDeviationOfTheShots) {
  constexpr double degrees = 0.5, range = 200;
  const Id gunner = addGunner(0, 0, {.spread = degrees});
  set(gunner, "tank.gun.reload=0.5");
  set(gunner, "tank.gun.shell_mass=0");
  const Id board = stage.addBlock({0, 0, range}, {40, 30, 1});
  give(board, TeamSettings{{}, "Blue"});
  give(board, HealthSettings{.hitPoints = 1e9});
  run(200);
  double squares = 0;
  for (const Timed& hit : all(EventKind::Hit)) squares += hit.position.x * hit.position.x;
  ASSERT_GT(count(EventKind::Hit), 300);
  // With 300 shots, the estimate's own standard error is 4%.
  EXPECT_NEAR(std::sqrt(squares / count(EventKind::Hit)) / (range * glm::radians(degrees)), 1, 0.12);
}

TEST_F(Combat, ItHoldsFireAtAWallAFriendAndBeyondItsRange) {
  const Id gunner = addGunner(0, 0);
  addVictim(tank, 0, 120, 0);
  const Stage open = stage;
  stage.addBlock({0, 0, 60}, {20, 10, 1});
  run(10);
  stage = open;
  simulation.reset();
  give(addVehicle(tank, 0, 100, 90), TeamSettings{{}, "red"});
  run(10);
  stage = open;
  simulation.reset();
  set(gunner, "gunner.range=100");
  run(10);
  EXPECT_EQ(count(EventKind::Fired), 0);
  stage = open;
  simulation.reset();
  run(10);
  EXPECT_GT(count(EventKind::Fired), 2);
}

TEST_F(Combat, AWreckStaysSolidAndSilentAndItsTeamIsGone) {
  const Id gunner = addGunner(0, 0), victim = addVictim(tank, 0, 60, 90, {});
  give(victim, GunnerSettings{.reactionTime = 10});
  give(victim, OrdersSettings{.task = Task::Hold});
  add(RuleSettings{.when = {.kind = TriggerKind::TeamGone, .team = "blue"}, .actions = {{.kind = ActionKind::Win}}});
  const Id player = addVehicle(car, 0, 100, 180, true);
  run(15);
  EXPECT_EQ(all(EventKind::Destroyed, victim).at(0).other, gunner);
  EXPECT_EQ(count(EventKind::Fired), 2);
  EXPECT_EQ(verdict(), Verdict::Won);
  run(10, {0.5});
  EXPECT_EQ(all(EventKind::Collided, player).at(0).other, victim);
  EXPECT_GT(at(player).z, 62);
}

TEST_F(Combat, ThePlayersDestructionLosesTheLevelAndNoEnemyCanBeTakenOver) {
  addGunner(0, 0);
  const Id player = addVictim(tank, 0, 60, 0, {});
  stage.set("player=" + std::to_string(player.value));
  run(0.1, {.next = true});
  EXPECT_EQ(simulation->player()->state.id, player);
  run(10);
  EXPECT_EQ(verdict(), Verdict::Lost);
  const Vec3 stood = at(player);
  run(3, {.throttle = 1, .fire = true});
  EXPECT_LT(glm::distance(at(player), stood), 0.05);
  EXPECT_EQ(count(EventKind::Fired, player), 0);
}

TEST_F(Combat, AHitOnATrackStopsItUntilItIsRepaired) {
  const Id gunner = addGunner(-60, 0);
  set(gunner, "tank.gun.reload=600");
  const Id player = addVictim(tank, 0, 0, 0, {.criticalChance = 1, .repairTime = 6});
  stage.set("player=" + std::to_string(player.value));
  runUntil(EventKind::TrackStopped);
  const auto travel = [&] { return simulation->snapshot().actor(player)->trackTravel; };
  run(0.1);
  const std::vector<double> before = travel();
  run(5, {1});
  EXPECT_NEAR(travel()[1], before[1], 0.05) << "the right track faces the gun";
  EXPECT_LT(at(player).z, 4);
  run(5, {1});
  EXPECT_GT(travel()[1], before[1] + 5);
}

TEST_F(Combat, AHitOnATurretJamsIt) {
  const Id player = addVehicle(tank, 0, 0, 0, true),
           victim = addVictim(tank, 0, 40, 0, {.criticalChance = 1, .repairTime = 0});
  give(player, TeamSettings{{}, "Red"});
  give(victim, GunnerSettings{.reactionTime = 4});
  run(2, {.aim = Vec3(0, 2.1, 40)});
  run(0.1, {.aim = Vec3(0, 2.1, 40), .fire = true});
  run(20);
  EXPECT_EQ(count(EventKind::TurretJammed, victim), 1);
  EXPECT_EQ(simulation->snapshot().actor(victim)->mountAngles[0], 0);
  EXPECT_EQ(count(EventKind::Fired, victim), 0);
}

TEST_F(Combat, ALauncherWithAGunnerTurnsAndFiresOnlyAtWhatItSees) {
  const Id launcher = add(LauncherSettings{.missile = {.speed = 40}});
  give(launcher, TeamSettings{{}, "Red"});
  give(launcher, GunnerSettings());
  const Id seen = addVictim(car, -80, -20, 0, {}), hidden = addVictim(car, 0, 40, 0, {});
  stage.addBlock({0, 0, 20}, {20, 10, 1});
  run(20);
  EXPECT_EQ(count(EventKind::Destroyed, seen), 1);
  EXPECT_EQ(simulation->mission().healthOf(hidden), 1);
  EXPECT_NEAR(headingOf(simulation->stateOf(launcher)->ahead()), headingOf(at(seen)), 0.1);
}

}  // namespace
}  // namespace grouser
