#include "simcore/level/roads/segment.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Roads : public testing::Test {
 protected:
  static RoadSettings open(RoadSettings road) { return road.start.kind = road.end.kind = DeadEnd::Open, road; }
  void addCross(const RoadSettings& first = twoWay(), const RoadSettings& second = twoWay()) {
    stage.addRoad({{0, -100}, {0, 100}}, open(first), "A");
    stage.addRoad({{-100, 0}, {100, 0}}, open(second), "B");
  }
  RoadNetwork network() const { return compileRoadNetwork(stage.level); }
  /// The arms of each junction, with how many turns they have between them.
  std::vector<std::pair<int, int>> junctions() const {
    const RoadNetwork compiled = network();
    std::vector<std::pair<int, int>> found;
    for (const Junction& junction : compiled.junctions) {
      found.emplace_back(junction.arms.size(), 0);
      for (const Arm& arm : junction.arms)
        found.back().second += arm.in < 0 ? 0 : static_cast<int>(compiled.ways[arm.in].turns.size());
    }
    return found;
  }
  std::vector<std::string> problems() const {
    std::vector<std::string> messages;
    for (const Problem& problem : findProblems(stage.level, stage.models())) messages.push_back(problem.message);
    return messages;
  }
  void fixFirst() { stage.change(findProblems(stage.level, stage.models()).at(0).fix); }

  Stage stage;
};

TEST_F(Roads, ACurveThroughPointsOnACircleIsThatCircle) {
  std::vector<Vec2> points(8);
  for (int i = 0; i < 8; ++i) points[i] = Vec2(std::sin(i * pi / 4), std::cos(i * pi / 4)) * 50.0;
  const Path circle = centreLine(stage.level, stage.addRoad(points, loopOf(oneWay())));
  EXPECT_NEAR(circle.length(), 100 * pi, 0.05);
  for (const Vec3& point : circle.points()) EXPECT_NEAR(glm::length(flat(point)), 50, 0.01);
}

TEST_F(Roads, ALongStraightDoesNotBulgeBeforeACorner) {
  const Path path = centreLine(stage.level, stage.addRoad({{0, 0}, {0, 150}, {20, 170}, {100, 170}}));
  for (int metres = 0; metres < 150; ++metres) EXPECT_NEAR(path.at(metres).x, 0, 0.6);
}

TEST_F(Roads, CrossingsAndEndsThatMeetBecomeJunctions) {
  addCross();
  EXPECT_THAT(junctions(), ElementsAre(std::pair(4, 12)));
  stage.addRoad({{60, 80}, {60, 4.5}}, open(twoWay()));
  stage.addRoad({{-60, 80}, {-60, -6}}, open(oneWay()));
  stage.addRoad({{0.5, 101}, {60, 160}}, open(twoWay()));
  EXPECT_THAT(junctions(),
              testing::UnorderedElementsAre(std::pair(4, 12), std::pair(3, 6), std::pair(3, 4), std::pair(2, 2)));
  EXPECT_EQ(countLevel(stage.level).junctions, 3U);
}

TEST_F(Roads, CrossingsAFewMetresApartActAsOneAndRespectOneWays) {
  stage.addRoad({{-100, 0}, {100, 0}}, open(oneWay()));
  stage.addRoad({{0, -100}, {0, 100}}, open(twoWay()));
  stage.addRoad({{10, -100}, {10, 100}}, open(twoWay()));
  // 5 turns from the west, 3 from each arm of the first street and 2 from each of the second, with no hairpins.
  EXPECT_THAT(junctions(), ElementsAre(std::pair(6, 15)));
}

TEST_F(Roads, TheUsualKindSuitsTheRoads) {
  const auto kindOf = [&](const RoadSettings& first, const RoadSettings& second) {
    stage = {};
    addCross(first, second);
    return network().junctions.at(0).kind;
  };
  EXPECT_EQ(kindOf(twoWay(), twoWay()), JunctionKind::Stop);
  EXPECT_EQ(kindOf(twoWay(2), twoWay(2)), JunctionKind::Lights);
  EXPECT_EQ(kindOf(twoWay(), twoWay(2)), JunctionKind::Priority);
  for (const Arm& arm : std::vector(network().junctions[0].arms)) EXPECT_EQ(arm.major, std::abs(arm.outward().x) > 0.9);
}

TEST_F(Roads, EveryConnectorJoinsItsLanesWithoutAGapOrAKink) {
  stage.shapeGround(512, 2, [](double x, double z) { return 6 * std::sin(x / 50) + 0.05 * z; });
  stage.addRoad({{-20, -100}, {0, 0}, {-30, 100}}, twoWay(2));
  stage.addRoad({{-100, -30}, {100, 40}}, twoWay());
  const Id junction = stage.addJunction({0, 0}, JunctionKind::Auto);
  for (const char* setting : {"lights", "roundabout"}) {
    stage.set(std::to_string(junction.value) + ".junction.kind=" + setting);
    const RoadNetwork compiled = network();
    for (const Lane& lane : compiled.lanes) {
      EXPECT_LT(lane.tightest, 1 / 5.5);
      for (const int next : lane.next) {
        const Path& after = compiled.lanes[next].path;
        EXPECT_LT(glm::distance(lane.path.points().back(), after.at(0)), 0.01);
        EXPECT_GT(glm::dot(lane.path.directionAt(lane.path.length()), after.directionAt(0)), 0.99);
      }
    }
  }
}

TEST_F(Roads, ShortRoadsBetweenJunctionsOnAHillHaveNoSteps) {
  stage.shapeGround(512, 2, [](double x, double z) { return 3 * std::sin(x / 30) + 2 * std::cos(z / 25); });
  Random random(3);
  for (int i = 0; i < 5; ++i) {
    stage.addRoad({{-90, 24.0 * i - 50}, {random.uniform(80, 90), 24.0 * i - 50}}, open(twoWay()));
    stage.addRoad({{25.0 * i - 50, -90}, {25.0 * i - 50, random.uniform(80, 90)}}, open(twoWay()));
  }
  for (const Lane& lane : std::vector(network().lanes)) {
    for (double along = 0.5; along < lane.path.length();) {
      EXPECT_LT(std::abs(lane.path.at(along).y - lane.path.at(along - 0.5).y) / 0.5, 0.2);
      along += 0.5;
    }
    EXPECT_LT(lane.path.length(), 50);
  }
}

TEST_F(Roads, SignalsRunThroughTheirPhasesFromTheOffset) {
  addCross();
  stage.addJunction({0, 0}, JunctionKind::Lights);
  stage.set("Junction.junction.offset=10");
  const Junction junction = network().junctions.at(0);
  const int first = junction.signals.phases.at(0).arms.at(0);
  std::vector<Light> lights;
  for (const double seconds : {9.9, 10.1, 29.9, 30.1, 33.1, 59.1})
    lights.push_back(junction.signals.lightAt(first, seconds));
  EXPECT_THAT(lights, ElementsAre(Light::Red, Light::Green, Light::Green, Light::Amber, Light::Red, Light::Green));
  EXPECT_EQ(junction.signals.lightAt((first + 2) % 4, 11), Light::Green);
  EXPECT_EQ(junction.signals.lightAt((first + 1) % 4, 34.4), Light::Red);
  EXPECT_EQ(junction.signals.lightAt((first + 1) % 4, 34.6), Light::Green);
}

TEST_F(Roads, TheTerrainMeetsTheRoadAndComesBack) {
  for (const double cell : {1.0, 2.0, 8.0}) {
    stage = {};
    stage.shapeGround(256, cell, [](double x, double z) { return 0.2 * x + 1.5 * std::sin(x / 7) * std::cos(z / 9); });
    addCross();
    const auto roads = compileRoads(stage.level);
    std::vector<double> depths;
    for (const Lane& lane : roads->network.lanes) {
      for (const Vec3& point : lane.path.points()) {
        const double depth = point.y - roads->land.terrain->groundAt(point).y;
        EXPECT_GT(depth, 0.02);
        depths.push_back(depth);
        EXPECT_NEAR(roads->land.groundAt(point).y, point.y, 0.03);
      }
    }
    // Cells can follow the road only as closely as their size allows. The bank that is drawn down from the road's edge
    // is 3 m deep.
    std::ranges::sort(depths);
    EXPECT_LT(depths[depths.size() / 2], 0.1 * cell + roadLift);
    EXPECT_LT(depths.back(), 3);
    for (const char* road : {"A", "B"}) stage.set(std::string(road) + ".road.surface=false");
    EXPECT_EQ(compileRoads(stage.level, roads->land.terrain.get())->land.terrain, stage.level.terrain());
  }
}

TEST_F(Roads, APlayerRidesOnAsphaltAndUnderABridge) {
  addCross();
  for (const char* index : {"0", "1"}) stage.set(std::string("B.road.waypoints.") + index + ".position.y=6");
  stage.addVehicle(standInTank(), {0, 0, -30});
  const auto simulation = stage.play();
  drive(*simulation, 12, {1}, [&] { EXPECT_NEAR(simulation->player()->state.pose.position.y, roadLift, 0.035); });
  EXPECT_GT(simulation->player()->state.pose.position.z, 30);
}

TEST_F(Roads, ADeadEndIsNamedAndCanBeJoinedOrKept) {
  stage.addRoad({{-100, 0}, {100, 0}}, open(twoWay()), "Main");
  stage.addRoad({{0, 12}, {0, 100}}, twoWay(), "Spur");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("\"Spur\": It is unreachable"),
                                      HasSubstr("\"Spur\": Its start is a dead end"), HasSubstr("end is a dead end")));
  stage.change(findProblems(stage.level, stage.models()).at(1).fix);
  fixFirst();
  EXPECT_THAT(problems(), IsEmpty());
  EXPECT_EQ(countLevel(stage.level).junctions, 1U);
}

TEST_F(Roads, AnEndIsNotOfferedTheRoadThatItHasJustCrossed) {
  stage.addRoad({{-22, 0}, {22, 0}}, twoWay());
  stage.addRoad({{0, -22}, {0, 22}}, twoWay());
  const std::vector<Problem> found = findProblems(stage.level, stage.models());
  EXPECT_THAT(found, testing::AllOf(testing::SizeIs(4), testing::Each(testing::Field(&Problem::remedy, "Keep it so"))));
}

TEST_F(Roads, ALinkThatCannotBeDrivenOrLeavesALaneUnfedIsNamed) {
  const Id first = stage.addRoad({{-100, 0}, {0, 0}}, open(twoWay()), "First");
  stage.link(first, stage.addRoad({{30, 0}, {100, 0}}, open(oneWay()), "Second"));
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("new cars enter the level there")));
  stage.set("First.road.next.0.to=end");
  EXPECT_THAT(problems().at(0), HasSubstr("runs against a one-way road"));
  EXPECT_THAT(junctions(), IsEmpty());
  fixFirst();
  EXPECT_THAT(stage.level.entity(first)->get<RoadSettings>()->next, IsEmpty());
}

TEST_F(Roads, ARoadThatNoTurnLeadsToIsUnreachable) {
  stage.addRoad({{-100, 0}, {0, 0}}, open(oneWay()), "In");
  stage.addRoad({{0, 0}, {100, 0}}, open(oneWay()), "On");
  stage.addRoad({{0, 0}, {0, 100}}, open(oneWay()), "Off");
  stage.link(stage.level.candidates(Target::Road)[0].first, stage.level.candidates(Target::Road)[2].first, 0);
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("\"Off\": It is unreachable: no turn")));
}

TEST_F(Roads, ATightBendIsNamedForTheVehicleThatCannotTakeIt) {
  stage.addRoad({{0, 0}, {0, 40}, {4.5, 44.5}, {9, 40}, {9, 0}}, open(oneWay()));
  stage.addVehicle(stage.addAsset(standInCar()), {0, 0, 5}, 0, true);
  EXPECT_THAT(problems(), IsEmpty());
  stage.set(std::to_string(stage.addVehicle(stage.addAsset(standInBus()), {0, 0, 20}, 0, true).value) + ".name=Bus");
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("too tight for \"Bus\"")));
  EXPECT_LT(glm::distance(findProblems(stage.level, stage.models())[0].place.value(), Vec3(4.5, 0, 43)), 6);
}

TEST_F(Roads, ACarFarFromAnyRoadCanBePutOnOne) {
  addCross();
  stage.addVehicle(stage.addAsset(standInCar()), {60, 0, 80}, 0, true);
  EXPECT_THAT(problems(), ElementsAre(HasSubstr("No road is within 30 m")));
  fixFirst();
  EXPECT_THAT(problems(), IsEmpty());
}

}  // namespace
}  // namespace grouser
