// Overtaking, merging, and the lanes that ramps and turns add.
#include <ranges>

#include "tests/support/driving.h"

namespace grouser {
namespace {

/// Each test is laid out for traffic that keeps right, and is mirrored for the left.
class Lanes : public Driving, public testing::WithParamInterface<Side> {
 protected:
  Lanes() { stage.set("traffic.side=" + choiceName(GetParam())); }
  /// An X, where the kerb of a road that runs along +Z is toward the negative.
  static double across(double x) { return -signOf(GetParam()) * x; }
  static RoadSettings motorway(int lanes, double speed) {
    RoadSettings road = straight(oneWay(lanes));
    road.speedLimit = speed;
    return road;
  }
  const RoadNetwork& network() const { return simulation->traffic().network(); }
};

TEST_P(Lanes, CarsPassASlowBusAndPullIn) {
  stage.shapeGround(2048, 16, [](double, double) { return 0; });
  stage.addRoad({{0, -1000}, {0, 1000}}, motorway(2, 22.2));
  const Id bus = stage.addVehicle(stage.addAsset(standInBus()), {across(-1.75), 0, -850}, 0, true);
  set(bus, "driver.pace=0.35");
  const std::array cars{addCar(across(-1.75), -920), addCar(across(-1.75), -950)};
  const Id patient = addCar(across(-1.75), -980);
  set(patient, "driver.overtakes=false");
  run(70);
  for (const Id car : cars) {
    EXPECT_GT(at(car).z, at(bus).z + 200);
    EXPECT_NEAR(at(car).x, across(-1.75), 0.1);
  }
  EXPECT_LT(at(patient).z, at(bus).z);
  EXPECT_NEAR(at(bus).x, across(-1.75), 0.1);
}

TEST_P(Lanes, ACarDoesNotPullInOntoThePlayer) {
  stage.addRoad({{0, -400}, {0, 400}}, motorway(2, 10));
  const Id player = stage.addVehicle(model, {across(-1.75), 0, -300});
  const Id car = addCar(across(1.75), -298);
  set(player, "car.top_speed=10");
  set(car, "driver.acceleration=3");
  run(0);
  simulation->submit({0, Input{1}});
  run(40);
  EXPECT_NEAR(at(player).x, across(-1.75), 0.1);
  EXPECT_GT(at(car).z, 0);
}

TEST_P(Lanes, CarsJoinAMotorwayAtSpeed) {
  for (const double degrees : {5, 12, 25}) {
    stage = {};
    simulation.reset();
    stage.addAsset(standInCar());
    stage.set("traffic.side=" + choiceName(GetParam()));
    const double angle = glm::radians(degrees);
    addEntry({{0, -500}, {0, 500}}, 1600, motorway(2, 27.8));
    addEntry({{across(-300 * std::sin(angle)), -300 * std::cos(angle)}, {0, 0}}, 600, motorway(1, 22.2));
    std::map<Id, double> slowest;
    run(150, [&] {
      for (const auto& car : simulation->actors()) {
        if (car->state.pose.position.z < -200) continue;
        double& least = slowest.try_emplace(car->state.id, infinity).first->second;
        least = std::min(least, car->state.forwardSpeed());
      }
    });
    const double least = std::ranges::min_element(slowest, {}, [](const auto& car) { return car.second; })->second;
    measured("slowest car at a merge", least);
    EXPECT_GT(least, 10) << degrees;
    EXPECT_GT(simulation->supply().left(), 2200 * 100 / 3600) << degrees;
    EXPECT_THAT(judge->faults, testing::IsEmpty()) << degrees;
  }
}

TEST_P(Lanes, ACarLeavesAMotorwayByTheDecelerationLane) {
  stage.shapeGround(2048, 16, [](double, double) { return 0; });
  addEntry({{0, -900}, {0, 400}}, 1500, motorway(3, 27.8));
  const Id exit = stage.addRoad({{0, 0}, {across(-50), 300}}, motorway(1, 16));
  const Id car = addCar(across(3.5), -800);
  set(car, "driver.destination=" + std::to_string(exit.value));
  run(80, [&] {
    if (at(car).z > -50 && at(car).z < -30) {
      EXPECT_NEAR(at(car).x, across(-7), 0.3);
    }
  });
  EXPECT_EQ(view(car).hold.reason, Reason::Destination);
}

TEST_P(Lanes, CarsMergeInTurnPastRoadworks) {
  addEntry({{0, -300}, {0, 150}}, 1300, motorway(3, 13.89));
  stage.addBlock({across(-1.75), 0, 0}, {6.6, 1.5, 3});
  run(240);
  measured("longest wait at roadworks", judge->longestWait);
  EXPECT_GT(simulation->supply().left(), 1300 * 180 / 3600);
  EXPECT_LT(judge->longestWait, 30);
}

TEST_P(Lanes, ALaneThatEndsEmptiesBeforeItsEnd) {
  addEntry({{0, -450}, {0, 0}}, 2000, motorway(3, 22));
  stage.addRoad({{0, 0}, {0, 200}}, motorway(2, 22));
  run(150);
  EXPECT_GT(judge->meanSpeed(), 17);
  EXPECT_GT(simulation->supply().left(), 2000 * 105 / 3600);
}

TEST_P(Lanes, OnlyCarsThatTurnUseATurnLane) {
  RoadSettings road = twoWay();
  const Id main = addEntry({{0, -200}, {0, 100}}, 700, road);
  road.start.kind = road.end.kind = DeadEnd::Open;
  stage.addRoad({{-100, 0}, {100, 0}}, road);
  const Id junction = stage.addJunction({0, 0}, JunctionKind::Lights);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(junction, [&](Entity& entity) {
      entity.edit<JunctionSettings>().turnLanes = {{{}, {{}, main, RoadEnd::Start}, opposite(GetParam())}};
    });
  });
  std::map<Id, bool> wasInTurnLane;
  std::array<int, 2> counts{};
  run(200, [&] {
    for (const auto& car : simulation->actors()) {
      const Vec3& place = car->state.pose.position;
      if (place.z > -30 && place.z < -20 && car->state.ahead().z > 0.9)
        wasInTurnLane[car->state.id] = std::abs(place.x) < 1;
      if (place.z < -10 || glm::length(place) < 30 || !wasInTurnLane.contains(car->state.id)) continue;
      const bool turned = across(place.x) > 20;
      EXPECT_EQ(wasInTurnLane.extract(car->state.id).mapped(), turned);
      ++counts[turned];
    }
  });
  EXPECT_GT(std::ranges::min(counts), 4);
}

TEST_P(Lanes, ATurnIsTakenFromTheLanesThatItsRuleNames) {
  const Id main = stage.addRoad({{0, -200}, {0, 100}}, oneWay(3));
  const Id side = stage.addRoad({{0, 0}, {across(100), 0}}, oneWay(2));
  const Id junction = stage.addJunction({0, 0}, JunctionKind::Priority);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(junction, [&](Entity& entity) {
      entity.edit<JunctionSettings>().turns = {{{}, {{}, main, RoadEnd::Start}, {{}, side, RoadEnd::End}, 1, {2, 3}},
                                               {{}, {{}, main, RoadEnd::Start}, {{}, main, RoadEnd::End}, 1, {1}}};
    });
  });
  run(0);
  std::vector<std::tuple<int, Id, int>> links;
  for (const int index : network().junctions.at(0).connectors) {
    const Lane& connector = network().lanes[index];
    const Way& exit = network().ways[network().lanes[connector.next[0]].way];
    links.emplace_back(connector.from, network().roadOf(exit).id(), connector.next[0] - exit.firstLane);
  }
  EXPECT_THAT(links, testing::ElementsAre(std::tuple(0, main, 0), std::tuple(1, side, 0), std::tuple(2, side, 1)));
}

INSTANTIATE_TEST_SUITE_P(Traffic, Lanes, testing::Values(Side::Right, Side::Left),
                         [](const auto& side) { return choiceName(side.param); });

}  // namespace
}  // namespace grouser
