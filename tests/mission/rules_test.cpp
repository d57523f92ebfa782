// Zones, rules, gates, signals and races.
#include "simcore/sim/problems.h"
#include "tests/support/mission_fixture.h"

namespace grouser {
namespace {

using enum ActionKind;

class Rules : public MissionFixture {
 protected:
  Id addRule(const RuleTrigger& when, const std::vector<RuleAction>& actions,
             const std::vector<RuleCondition>& conditions = {}, bool repeats = false) {
    return add(RuleSettings{{}, when, conditions, actions, repeats});
  }
  static RuleTrigger after(double seconds) { return {.kind = TriggerKind::Time, .seconds = seconds}; }
  std::vector<std::string> problems() const {
    std::vector<std::string> messages;
    for (const Problem& problem : findProblems(stage.level, stage.models())) messages.push_back(problem.message);
    return messages;
  }
};

TEST_F(Rules, EachShapeOfZoneIsEnteredAndLeftAtItsEdge) {
  addVehicle(car, 0, 0, 0, true);
  const Id box = add(ZoneSettings{.width = 20, .length = 6}, {0, 0, 30});
  set(box, "rotation.y=90");
  const Id circle = add(ZoneSettings{.shape = ZoneShape::Circle, .radius = 10}, {6, 0, 70});
  // A U that opens to the side, so that the car passes through both of its arms.
  const Id drawn = add(
      ZoneSettings{
          .shape = ZoneShape::Outline,
          .points = {{9, 0, 0}, {-9, 0, 0}, {-9, 0, 30}, {9, 0, 30}, {9, 0, 20}, {-5, 0, 20}, {-5, 0, 10}, {9, 0, 10}}},
      {0, 0, 100});
  const Id overhead = add(ZoneSettings{.height = 2}, {0, 8, 50});
  run(16, {0.6});
  const auto places = [&](EventKind kind, Id zone) {
    std::vector<double> found;
    for (const Timed& event : all(kind, zone)) found.push_back(event.position.z);
    return found;
  };
  const auto near = [](const std::vector<double>& edges) {
    return testing::Pointwise(testing::DoubleNear(0.45), edges);
  };
  EXPECT_THAT(places(EventKind::Entered, box), near({20}));
  EXPECT_THAT(places(EventKind::Left, box), near({40}));
  EXPECT_THAT(places(EventKind::Entered, circle), near({62}));
  EXPECT_THAT(places(EventKind::Left, circle), near({78}));
  EXPECT_THAT(places(EventKind::Entered, drawn), near({100, 120}));
  EXPECT_THAT(places(EventKind::Left, drawn), near({110, 130}));
  EXPECT_EQ(count(EventKind::Entered, overhead), 0);
}

TEST_F(Rules, TimesCountersDelaysAndConditionsWorkTogether) {
  addRule(after(1), {{.kind = Count, .counter = "Ticks "}}, {}, true);
  const Id third =
      addRule({.kind = TriggerKind::Counter, .counter = "ticks", .value = 3}, {{.text = "{ticks} ticks, {other}"}});
  addRule({.kind = TriggerKind::Delay, .seconds = 1.5, .rule = third}, {{.kind = Lose}},
          {{.counter = "ticks", .value = 5}});
  addRule({.kind = TriggerKind::Delay, .seconds = 2.5, .rule = third}, {{.kind = Win}},
          {{.counter = "ticks", .value = 6, .negated = true}});
  run(10);
  ASSERT_EQ(count(EventKind::Message), 1);
  EXPECT_EQ(all(EventKind::Message)[0].text, "3 ticks, {other}");
  EXPECT_EQ(verdict(), Verdict::Won);
  EXPECT_NEAR(all(EventKind::Won).at(0).seconds, 5.5, 0.02);
  EXPECT_EQ(simulation->snapshot().mission.counters.at(0).value, 5) << "no rule fires after the end";
}

TEST_F(Rules, TenTenthsReachOne) {
  add(RuleSettings{.when = {.kind = TriggerKind::Time, .seconds = 1},
                   .actions = {{.kind = ActionKind::Count, .amount = 0.1}},
                   .repeats = true});
  add(RuleSettings{.when = {.kind = TriggerKind::Counter}, .actions = {{.kind = ActionKind::Win}}});
  run(10.5);
  EXPECT_EQ(verdict(), Verdict::Won);
}

TEST_F(Rules, RulesThatSetEachOtherOffDoNotHangARun) {
  addRule({}, {{.kind = Count}});
  addRule({.kind = TriggerKind::Counter, .value = 1}, {{.kind = Count, .amount = -1}}, {}, true);
  addRule({.kind = TriggerKind::Counter, .value = 0}, {{.kind = Count}}, {}, true);
  run(1);
  EXPECT_LE(count(EventKind::Rule), 2 * stepsPerSecond);
}

TEST_F(Rules, WhoSortsThePlayerATeamAndAGroup) {
  addVehicle(car, 0, 0, 0, true);
  const Id enemy = addVehicle(car, 5, 0), neutral = addVehicle(car, -5, 0), zone = add(ZoneSettings{.width = 30});
  give(enemy, TeamSettings{{}, "ENEMY"});
  const Id group = add(TeamSettings{{}, ""});
  set(neutral, "parent=" + std::to_string(group.value));
  std::vector<Id> rules;
  for (const Who who : {Who::Player, Who::Anyone, Who::Team, Who::Subject})
    rules.push_back(addRule({.kind = TriggerKind::Entered, .zone = zone, .who = who, .subject = group}, {}, {}, true));
  run(1);
  for (const auto& [rule, times] : {std::pair(0, 1), {1, 3}, {2, 1}, {3, 1}})
    EXPECT_EQ(count(EventKind::Rule, rules[rule]), times);
}

TEST_F(Rules, WhatIsSpawnedIsAbsentUntilThenAndACopyWaitsForRoom) {
  const Id truck = addVehicle(car, 0, 0), away = add(RouteSettings{{}, {{0, 0, 200}}});
  addRule(after(2), {{.kind = Spawn, .subject = truck}});
  addRule(after(3), {{.kind = Spawn, .subject = truck}});
  addRule(after(5), {{.kind = Drive, .subject = truck, .orders = {.route = away}}});
  addRule(after(12), {{.kind = Remove, .subject = truck}});
  run(1.9);
  EXPECT_EQ(simulation->actors().size(), 0);
  run(3);
  EXPECT_EQ(simulation->actors().size(), 1);
  run(6);
  ASSERT_EQ(simulation->actors().size(), 2);
  EXPECT_GT(at(truck).z, 15);
  EXPECT_EQ(count(EventKind::Collided), 0);
  run(2);
  EXPECT_EQ(simulation->actors().size(), 0);
}

TEST_F(Rules, AGateStopsACarUntilARuleOpensIt) {
  const Id player = addVehicle(car, 0, 0, 0, true), gate = stage.addBlock({0, 0, 10}, {8, 2, 0.3});
  give(gate, GateSettings{.swing = 90, .seconds = 2});
  addRule(after(6), {{.kind = OpenGate, .gate = gate}});
  run(5.9, {0.2});
  EXPECT_LT(at(player).z, 8);
  EXPECT_EQ(all(EventKind::Collided, player).at(0).other, gate);
  run(8, {0.2});
  EXPECT_GT(at(player).z, 16);
  EXPECT_LT(glm::distance(simulation->stateOf(gate)->pose.position, Vec3(4, 0, 14)), 1e-6);
}

TEST_F(Rules, ARuleHoldsTheLightsRedAndLetsThemGo) {
  RoadSettings road = oneWay();
  road.start.carsPerHour = 900;
  stage.addRoad({{0, -80}, {0, 80}}, road);
  stage.addRoad({{-80, 0}, {80, 0}}, road);
  stage.set("traffic.models=[{\"asset\":" + std::to_string(car.value) + "}]");
  const Id lights = stage.addJunction({0, 0}, JunctionKind::Lights);
  addRule({}, {{.kind = Signal, .junction = lights}});
  addRule(after(60), {{.kind = Signal, .junction = lights, .light = SignalCommand::Cycle}});
  run(60);
  EXPECT_EQ(simulation->supply().left(), 0);
  run(60);
  EXPECT_GT(simulation->supply().left(), 8);
}

TEST_F(Rules, ObjectivesOpenAndCloseAndADeadlineIsKnown) {
  addRule({},
          {{.kind = Objective, .text = "One"}, {.kind = Objective, .text = "Two"}, {.text = "Hello", .seconds = 1}});
  addRule(after(2), {{.kind = CompleteObjective, .text = " two"}});
  addRule(after(90), {{.kind = Lose}});
  run(0.5);
  EXPECT_THAT(frameOf(*simulation).mission.messages, testing::ElementsAre("Hello"));
  run(2.5);
  const MissionText text = frameOf(*simulation).mission;
  EXPECT_THAT(text.messages, testing::IsEmpty());
  ASSERT_EQ(text.objectives.size(), 2);
  EXPECT_TRUE(!text.objectives[0].isDone && text.objectives[1].isDone);
  EXPECT_NEAR(text.secondsLeft.value(), 87, 1e-6);
}

TEST_F(Rules, CheckFindsARuleWhoseSubjectIsGoneAndMistypedNames) {
  const Id zone = add(ZoneSettings());
  addRule({.kind = TriggerKind::Entered, .zone = zone}, {{.kind = Win}});
  EXPECT_THAT(problems(), testing::IsEmpty());
  stage.change([&](EditBuilder& edit) { edit.remove({zone}); });
  addRule({.kind = TriggerKind::TeamGone, .team = "Reds"}, {{.kind = CompleteObjective, .text = "Typo"}},
          {{.counter = "kils"}});
  EXPECT_THAT(problems(), testing::ElementsAre(HasSubstr("\"entered\" has no zone. It is gone"),
                                               HasSubstr("\"Reds\", which has no members"),
                                               HasSubstr("\"kils\", which no rule changes"),
                                               HasSubstr("no objective has that text")));
}

TEST_F(Rules, ARaceHoldsItsRacersTimesTheirLapsAndRanksThem) {
  const Id player = addVehicle(car, -30, 0, 0, true), slow = addVehicle(car, 0, 0), fast = addVehicle(car, 6, 0);
  give(slow, OrdersSettings{.task = Task::Race, .speed = 6});
  RaceSettings race{.laps = 2, .rivals = {slow, fast}, .rivalSpeed = 12};
  race.winningPlaces = 3;
  for (const Vec3& place : {Vec3(0, 0, 100), Vec3(100, 0, 100), Vec3(100, 0, 0), Vec3(0, 0, 0)})
    race.checkpoints.push_back(add(ZoneSettings{.shape = ZoneShape::Circle, .radius = 10}, place));
  add(race);
  run(2.9, {1});
  EXPECT_LT(std::abs(at(player).z) + std::abs(at(fast).z), 0.1);
  run(150, {.brake = 1});
  const std::vector<RacerSnapshot>& racers = simulation->mission().racers();
  EXPECT_THAT((std::vector{racers[0].place, racers[1].place, racers[2].place}), testing::ElementsAre(3, 2, 1));
  // A lap through the circles is between 343 m, from edge to edge, and 400 m.
  EXPECT_THAT(racers[1].lastLap, testing::AllOf(testing::Gt(343.0 / 6), testing::Lt(1.05 * 400 / 6)));
  EXPECT_EQ(count(EventKind::Checkpoint, fast), 8);
  EXPECT_EQ(count(EventKind::Finished), 2);
  EXPECT_EQ(verdict(), Verdict::None);
}

TEST_F(Rules, ARaceIsWonOrLostByThePlayersPlace) {
  addVehicle(car, 0, 0, 0, true);
  const Id rival = addVehicle(car, 8, 0);
  add(RaceSettings{.checkpoints = {add(ZoneSettings{.width = 40}, {8, 0, 100})}, .rivals = {rival}, .rivalSpeed = 8});
  run(15, {1});
  EXPECT_EQ(verdict(), Verdict::Won);
  restart();
  run(40, {.brake = 1});
  EXPECT_EQ(verdict(), Verdict::None) << "the player has 30 s to get a time";
  run(10, {.brake = 1});
  EXPECT_EQ(verdict(), Verdict::Lost);
  restart();
  run(20, {.next = true});
  EXPECT_NE(simulation->player()->state.id, rival);
  run(15, {1});
  EXPECT_EQ(verdict(), Verdict::Lost);
}

}  // namespace
}  // namespace grouser
