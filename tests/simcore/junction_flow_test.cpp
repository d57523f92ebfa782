// Junctions that are close, shallow or round, and ground that is slippery.
#include "simcore/sim/problems.h"
#include "tests/support/driving.h"

namespace grouser {
namespace {

class JunctionFlow : public Driving {
 protected:
  /// A straight road with open ends, through a point, so many degrees from the Z axis.
  void addThrough(const Vec2& point, double degrees, double reach, int lanes = 1, double carsPerHour = 0) {
    RoadSettings road = straight(twoWay(lanes));
    road.start = road.end = {{}, DeadEnd::Open, carsPerHour};
    const Vec2 along = reach * Vec2(std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees)));
    stage.addRoad({point - along, point + along}, road);
  }
  void expectFlow(int cars, double seconds) {
    stage.set("traffic.cars=" + std::to_string(cars));
    run(seconds);
    measured("mean speed", judge->meanSpeed());
    measured("longest wait", judge->longestWait);
    EXPECT_GT(judge->meanSpeed(), 2);
    EXPECT_LT(judge->longestWait, 90) << judge->whereWaited;
  }
  /// The cars an hour that a roundabout passes when every entry has a queue.
  double capacity(double radius, int lanes) {
    for (const double degrees : {0, 90}) addThrough({0, 0}, degrees, 130, lanes, 1100 * lanes);
    const Id junction = stage.addJunction({0, 0}, JunctionKind::Roundabout);
    set(junction, "junction.radius=" + std::to_string(radius));
    set(junction, "junction.ring_lanes=" + std::to_string(lanes));
    run(60);
    const int before = simulation->supply().left();
    run(240);
    const double hourly = 15.0 * (simulation->supply().left() - before);
    measured("cars an hour", hourly);
    EXPECT_LT(judge->longestWait, 90) << judge->whereWaited;
    return hourly;
  }
};

/// The 2010 Highway Capacity Manual gives an entry lane 1130 exp(−k c) cars an hour, where c circulate past it. With
/// equal turns at four arms, as many circulate past each entry as it lets in.
double manualCapacity(int lanes, double k) {
  double entering = 0;
  for (int i = 0; i < 100; ++i) entering += (lanes * 1130 * std::exp(-k * entering) - entering) / 4;
  return 4 * entering;
}

TEST_F(JunctionFlow, ARoundaboutCarriesWhatTheManualGives) {
  EXPECT_NEAR(capacity(16, 1) / manualCapacity(1, 0.001), 1, 0.2);
}
TEST_F(JunctionFlow, SoDoesOneOfTheUsualSize) { EXPECT_NEAR(capacity(12, 1) / manualCapacity(1, 0.001), 1, 0.2); }
TEST_F(JunctionFlow, TwoLanesCarryMore) { EXPECT_GT(capacity(25, 2), 1.2 * manualCapacity(1, 0.001)); }

TEST_F(JunctionFlow, ALaneThatHasNoRoomIsReported) {
  addThrough({0, 0}, 0, 200);
  addThrough({0, 0}, 90, 38);
  const Id id = stage.addJunction({0, 0}, JunctionKind::Lights);
  const auto warnings = [&](const std::string& kind) {
    return std::ranges::count(findProblems(stage.level, stage.models()), kind, &Problem::kind);
  };
  const RoadNetwork network = compileRoadNetwork(stage.level);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(id, [&](Entity& entity) {
      for (const Arm& arm : std::ranges::find(network.junctions, id, &Junction::entity)->arms)
        entity.edit<JunctionSettings>().turnLanes.emplace_back().arm = arm.name;
    });
  });
  EXPECT_EQ(warnings("Turn lanes with no room"), 2);
  set(id, "junction.kind=roundabout");
  set(id, "junction.ring_lanes=2");
  set(id, "junction.radius=14");
  EXPECT_EQ(warnings("Roundabouts with no room"), 0);
  set(id, "junction.radius=10");
  EXPECT_EQ(warnings("Roundabouts with no room"), 1);
}

TEST_F(JunctionFlow, ASmallBlockKeepsMoving) {
  for (const double offset : {-14, 14}) addThrough({offset, 0}, 0, 150), addThrough({0, offset}, 90, 150);
  expectFlow(70, 240);
}

TEST_F(JunctionFlow, RoadsThatCrossAtThreeDegreesShareAJunction) {
  for (const double degrees : {0, 3}) addThrough({0, 0}, degrees, 250);
  expectFlow(24, 240);
}

TEST_F(JunctionFlow, RoadsThatOnlyGrazeEachOtherShareAJunction) {
  addThrough({0, 0}, 0, 200);
  stage.addRoad({{60, -200}, {12, -60}, {4.5, 0}, {12, 60}, {60, 200}}, twoWay());
  expectFlow(20, 180);
}

TEST_F(JunctionFlow, OnIceADriverSlowsForABendAndStopsForABlock) {
  constexpr double radius = 40;
  stage.shapeGround(
      1024, 8, [](double, double) { return 0; }, ice);
  RoadSettings path = oneWay();
  path.surface = false;
  std::vector<Vec2> points{{0, -400}};
  for (int degrees = 0; degrees <= 90; degrees += 15)
    points.emplace_back(radius * (1 - std::cos(glm::radians(1.0 * degrees))),
                        radius * std::sin(glm::radians(1.0 * degrees)));
  points.emplace_back(400, radius);
  stage.addRoad(points, path);
  stage.addBlock({300, 0, radius}, {1, 2, 30});
  const Id car = addCar(0, -390);
  double fastest = 0;
  run(150, [&] {
    fastest = std::max(fastest, state(car).forwardSpeed());
    if (at(car).z > 5 && at(car).x < 35) {
      EXPECT_LT(state(car).forwardSpeed(), std::sqrt(0.1 * gravity * radius));
    }
  });
  EXPECT_GT(fastest, 9);
  EXPECT_EQ(judge->keptToLane(), 1);
  EXPECT_THAT(at(car).x, testing::AllOf(testing::Gt(285), testing::Lt(295)));
}

}  // namespace
}  // namespace grouser
