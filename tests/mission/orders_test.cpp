// Driving across country.
#include "tests/support/mission_fixture.h"

namespace grouser {
namespace {

/// Each test runs with the car and with the tank.
class Orders : public MissionFixture, public testing::WithParamInterface<bool> {
 protected:
  Id addDriver(double x, double z, const OrdersSettings& orders, double degrees = 0) {
    const Id id = addVehicle(GetParam() ? tank : car, x, z, degrees);
    give(id, orders);
    return id;
  }
  Id addRoute(const std::vector<Vec3>& points, bool closed = false) { return add(RouteSettings{{}, points, closed}); }
  void TearDown() override { EXPECT_EQ(count(EventKind::Collided), 0); }
};

TEST_P(Orders, ItFollowsARouteOverHillsAndStopsAtItsEnd) {
  stage.shapeGround(512, 2, [](double x, double z) { return 3 * std::sin(x / 25) * std::cos(z / 30); });
  const std::vector<Vec3> points{{0, 0, 60}, {70, 0, 80}, {80, 0, 0}, {30, 0, 20}};
  const Id driver = addDriver(0, 0, {.route = addRoute(points)}, 180);
  std::vector<double> nearest(points.size(), infinity);
  double fastest = 0;
  run(75, {}, [&] {
    for (std::size_t i = 0; i < points.size(); ++i)
      nearest[i] = std::min(nearest[i], levelDistance(at(driver), points[i]));
    fastest = std::max(fastest, state(driver).forwardSpeed());
  });
  EXPECT_THAT(nearest, testing::Each(testing::Lt(8)));
  EXPECT_NEAR(fastest, 25 / 3.6, 0.6);
  EXPECT_EQ(count(EventKind::Arrived, driver), 1);
  EXPECT_LT(glm::length(state(driver).velocity), 0.05);
}

TEST_P(Orders, ItFindsItsWayOutOfAYardAndRoundALongWall) {
  stage.addBlock({0, 0, 20}, {40, 3, 1});
  for (const double x : {-20, 20}) stage.addBlock({x, 0, 0}, {1, 3, 40});
  stage.addBlock({0, 0, 60}, {120, 3, 1});
  const Id driver = addDriver(0, 0, {.route = addRoute({{0, 0, 100}})});
  run(80);
  EXPECT_EQ(count(EventKind::Arrived, driver), 1);
}

TEST_P(Orders, ItDrivesRoundACliffAndAParkedTank) {
  stage.shapeGround(512, 2, [](double x, double z) { return std::abs(x) < 30 && std::abs(z - 50) < 10 ? 12 : 0; });
  addVehicle(tank, 0, 120, 90);
  const Id driver = addDriver(0, 0, {.route = addRoute({{0, 0, 90}, {0, 0, 160}})});
  run(60, {}, [&] { ASSERT_LT(at(driver).y, 1); });
  EXPECT_EQ(count(EventKind::Arrived, driver), 1);
}

TEST_P(Orders, ItWaitsAtAClosedGateAndGoesThroughWhenItOpens) {
  for (const double x : {-1, 1}) {
    stage.addBlock({x * 17.5, 0, 30}, {25, 3, 1});
    stage.addBlock({x * 30, 0, 5}, {1, 3, 50});
  }
  stage.addBlock({0, 0, -20}, {60, 3, 1});
  const Id gate = stage.addBlock({0, 0, 30}, {10, 3, 0.5});
  give(gate, GateSettings{.slide = {0, -4, 0}, .swing = 0});
  add(RuleSettings{.when = {.kind = TriggerKind::Time, .seconds = 20},
                   .actions = {{.kind = ActionKind::OpenGate, .gate = gate}}});
  const Id driver = addDriver(0, 0, {.route = addRoute({{0, 0, 70}})});
  run(20);
  EXPECT_THAT(at(driver).z, testing::AllOf(testing::Gt(15), testing::Lt(28)));
  run(25);
  EXPECT_EQ(count(EventKind::Arrived, driver), 1);
}

TEST_P(Orders, APatrolGoesThereAndBack) {
  const Id driver = addDriver(0, 0, {.task = Task::Patrol, .route = addRoute({{0, 0, 20}, {0, 0, 50}, {0, 0, 80}})});
  const Id near = add(ZoneSettings{.width = 60}, {0, 0, 25}), far = add(ZoneSettings{.width = 60}, {0, 0, 75});
  run(90);
  EXPECT_GE(std::min(count(EventKind::Entered, near), count(EventKind::Entered, far)), 3);
  EXPECT_EQ(count(EventKind::Arrived, driver), 0);
}

TEST_P(Orders, AChaserClosesToItsDistanceAndOneThatHoldsStays) {
  const Id player = addVehicle(tank, 0, 80, 90, true);
  give(player, TeamSettings{{}, "Player"});
  const Id chaser = addDriver(0, 0, {.task = Task::Chase, .speed = 10, .distance = 25}),
           holder = addDriver(-20, 0, {.task = Task::Hold});
  give(chaser, TeamSettings());
  run(10, {0.5});
  run(30, {.brake = 1});
  EXPECT_NEAR(glm::distance(at(chaser), at(player)), 25, 2);
  EXPECT_LT(levelDistance(at(holder), {-20, 0, 0}), 0.05);
}

TEST_P(Orders, AConvoyKeepsItsGapsInItsLeadersTracks) {
  std::vector<Id> convoy{addDriver(0, 0, {.route = addRoute({{0, 0, 100}, {300, 0, 100}}), .speed = 5})};
  for (int i = 1; i < 4; ++i) convoy.push_back(addDriver(0, -14 * i, {.task = Task::Convoy, .leader = convoy.back()}));
  // A follower that made straight for its leader would cut the corner by far more.
  run(55, {}, [&] { ASSERT_LT(std::min(std::abs(at(convoy[3]).x), std::abs(at(convoy[3]).z - 100)), 9); });
  for (int i = 1; i < 4; ++i) EXPECT_NEAR(glm::distance(at(convoy[i]), at(convoy[i - 1])), 20, 1.5);
}

TEST_P(Orders, TwoThatMeetHeadOnPassEachOther) {
  addDriver(0, 0, {.route = addRoute({{0, 0, 120}})});
  addDriver(0, 100, {.route = addRoute({{0, 0, -20}})}, 180);
  run(60);
  EXPECT_EQ(count(EventKind::Arrived), 2);
}

INSTANTIATE_TEST_SUITE_P(Each, Orders, testing::Bool(), [](const auto& which) { return which.param ? "Tank" : "Car"; });

}  // namespace
}  // namespace grouser
