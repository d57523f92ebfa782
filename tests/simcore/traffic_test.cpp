#include "simcore/level/car_settings.h"
#include "simcore/level/field_path.h"
#include "simcore/sim/automatic_values.h"
#include "simcore/sim/problems.h"
#include "simcore/sim/run_summary.h"
#include "tests/support/driving.h"

namespace grouser {
namespace {

TEST_F(Driving, ACarKeepsToItsLaneAndItsLimitRoundALoop) {
  stage.addRoad({{0, 0}, {0, 150}, {25, 175}, {50, 150}, {50, 0}, {25, -25}}, loopOf(oneWay()));
  const Id car = addCar(0, 0);
  double fastest = 0;
  run(70, [&] {
    fastest = std::max(fastest, state(car).forwardSpeed());
    EXPECT_LT(std::abs(state(car).spin.y * state(car).forwardSpeed()), 3);
  });
  EXPECT_EQ(judge->keptToLane(), 1);
  EXPECT_GT(judge->meanSpeed(), 8);
  EXPECT_THAT(fastest, testing::AllOf(testing::Gt(12.5), testing::Lt(13.9)));
}

TEST_F(Driving, ItDeliversTheModelsAccelerationUphill) {
  stage.shapeGround(1024, 8, [](double, double z) { return 0.08 * z; });
  stage.addRoad({{0, -100}, {0, 400}});
  const Id car = addCar(0, 0);
  double expected = 0;
  run(12, [&] {
    expected += 1.5 * (1 - std::pow(expected / 13.89, 4)) * stepSeconds;
    EXPECT_NEAR(state(car).forwardSpeed(), expected, 0.15);
  });
}

TEST_F(Driving, ACarFindsItsLaneByPlaceAndHeadingOnEitherSide) {
  stage.addRoad({{0, -300}, {0, 300}}, twoWay());
  const Id north = addCar(12, 50, 160);
  const Id south = addCar(-3, 100, -40);
  for (const Side side : bothSides) {
    stage.set("traffic.side=" + choiceName(side));
    simulation.reset();
    run(15);
    EXPECT_NEAR(at(south).x, 1.75 * signOf(side), 0.1);
    EXPECT_NEAR(at(north).x, -1.75 * signOf(side), 0.1);
    EXPECT_GT(state(south).velocity.z, 8);
    EXPECT_LT(state(north).velocity.z, -8);
  }
}

TEST_F(Driving, CarsStopForATankSayWhyAndGoOnWhenItLeaves) {
  stage.addRoad({{0, 0}, {0, 500}});
  const Id tank = stage.addVehicle(standInTank(), {0, 0, 150}, 90);
  const Id first = addCar(0, 20);
  const Id second = addCar(0, 5);
  set(first, "driver.patience=1000");
  set(first, "driver.sensor.stop_distance=3");
  run(35);
  EXPECT_NEAR(150 - 1.7 - (at(first).z + 2.2), 3, 0.3);
  EXPECT_NEAR(at(first).z - at(second).z - 4.4, 2, 0.3);
  EXPECT_EQ(view(first).status, DriverStatus::Stop);
  EXPECT_EQ(std::pair(view(first).hold.reason, view(first).hold.blocker), std::pair(Reason::Obstacle, tank));
  EXPECT_EQ(std::pair(view(second).hold.reason, view(second).hold.blocker), std::pair(Reason::Leader, first));
  EXPECT_TRUE(view(first).fan.hits.at(0).ahead);
  simulation->submit({simulation->steps(), Input{1}});
  run(15);
  EXPECT_GT(at(second).z, 170);
  EXPECT_EQ(view(first).status, DriverStatus::Go);
}

TEST_F(Driving, ItsRaysReachFarEnoughToStopFromSpeedForAThinPost) {
  stage.addRoad({{0, -500}, {0, 500}});
  stage.set("Road.road.speed_limit=110 km/h");
  const Id post = stage.addBlock({0.8, 0, 300}, {0.4, 1.8, 0.4}, 80);
  const Id car = addCar(0, -490);
  set(car, "driver.patience=1000");
  double fastest = 0;
  double last = 0;
  run(60, [&] {
    fastest = std::max(fastest, state(car).forwardSpeed());
    EXPECT_LT((std::exchange(last, state(car).forwardSpeed()) - last) / stepSeconds, 3);
  });
  EXPECT_GT(fastest, 28);
  EXPECT_EQ(view(car).hold.blocker, post);
  EXPECT_NEAR(at(post).z, 300, 0.01);
}

TEST_F(Driving, ItsRaysSeeOnlyTheirLayers) {
  stage.addRoad({{0, 0}, {0, 500}});
  const Id box = stage.addBlock({0, 0, 40}, Vec3(1), 10);
  set(addCar(0, 5), "driver.sensor.layers=[3]");
  run(12);
  EXPECT_GT(at(box).z, 45);
}

TEST_F(Driving, BlockedForLongCarsGoRoundAndOncomingOnesWait) {
  RoadSettings road = twoWay();
  road.end.carsPerHour = 200;
  addEntry({{0, -150}, {0, 150}}, 300, road);
  stage.addVehicle(standInTank(), {-2.5, 0, 0});
  stage.addBlock({-6, 0, 0}, {1, 2, 80});
  run(300);
  EXPECT_GT(simulation->supply().left(), 28);
  EXPECT_LT(judge->longestWait, 60);
}

TEST_F(Driving, OnARoadThatIsWalledOffItTurnsAbout) {
  stage.addRoad({{0, -300}, {0, 150}}, twoWay());
  stage.addBlock({0, 0, 50}, {40, 2, 1});
  const Id car = addCar(-1.75, 0);
  run(60);
  EXPECT_LT(state(car).velocity.z, -8);
  EXPECT_NEAR(at(car).x, 1.75, 0.1);
}

TEST_F(Driving, ShovedOffTheRoadItDrivesBack) {
  stage.addRoad({{0, -100}, {0, 500}});
  stage.addBlock({14, 0, 20}, {1, 2, 60});
  const Id car = addCar(0, 0);
  run(3);
  simulation->actor(car)->body->setVelocity({12, 0, 3}, {0, 4, 0});
  double furthest = 0;
  run(35, [&] { furthest = std::max(furthest, at(car).x); });
  EXPECT_GT(furthest, 6);
  EXPECT_NEAR(at(car).x, 0, 0.1);
  EXPECT_GT(state(car).velocity.z, 8);
}

TEST_F(Driving, AForkSharesCarsByWeightTheLastExitToo) {
  const Id trunk = addEntry({{0, -60}, {0, 0}}, 1000);
  const std::array exits{stage.addRoad({{0, 0}, {-40, 30}}), stage.addRoad({{0, 0}, {0, 50}}),
                         stage.addRoad({{0, 0}, {40, 30}})};
  for (int i = 0; i < 3; ++i) stage.link(trunk, exits[i], std::array{5, 3, 2}[i]);
  std::array<std::set<Id>, 3> taken;
  run(2000, [&] {
    for (const auto& car : simulation->actors()) {
      const Vec3& place = car->state.pose.position;
      if (place.z > 22) taken[place.x < -10 ? 0 : place.x < 10 ? 1 : 2].insert(car->state.id);
    }
  });
  const auto total = static_cast<double>(taken[0].size() + taken[1].size() + taken[2].size());
  EXPECT_NEAR(total * 3600 / 2000, 1000, 50);
  for (int i = 0; i < 3; ++i) {
    const double share = std::array{0.5, 0.3, 0.2}[i];
    measured("fork share", static_cast<double>(taken[i].size()) / total);
    EXPECT_NEAR(static_cast<double>(taken[i].size()) / total, share, 3 * std::sqrt(share * (1 - share) / total));
  }
}

TEST_F(Driving, ItChangesLaneForItsTurnAndStopsAtItsDestination) {
  stage.addRoad({{0, -200}, {0, 200}}, twoWay(3));
  stage.addRoad({{-200, 0}, {200, 0}}, twoWay());
  const Id shop = stage.addBlock({120, 0, 12}, Vec3(4));
  const Id car = addCar(-8.75, -170);
  set(shop, "name=Shop");
  set(car, "driver.destination=Shop");
  run(70, [&] {
    if (at(car).z > -25 && at(car).z < -15) {
      EXPECT_NEAR(at(car).x, -1.75, 0.3);
    }
  });
  EXPECT_LT(levelDistance(at(car), {120, 0, 1.75}), 0.5);
  EXPECT_EQ(view(car).hold.reason, Reason::Destination);
}

TEST_F(Driving, ItRepeatsARouteThroughAGrid) {
  stage.addGrid(3, 80, JunctionKind::Priority);
  const std::array stops{stage.addBlock({-40, 0, -90}, Vec3(1)), stage.addBlock({90, 0, 40}, Vec3(1))};
  const Id car = addCar(-1.75, 20);
  set(car, "driver.route=[" + std::to_string(stops[0].value) + ',' + std::to_string(stops[1].value) + ']');
  set(car, "driver.repeat=true");
  int passed = 0;
  run(240, [&] { passed += glm::distance(at(car), stage.level.world(stops[passed % 2]).position) < 13; });
  EXPECT_GE(passed, 5);
}

TEST_F(Driving, AtDeadEndsCarsTurnRoundOrAreReplaced) {
  stage.addAsset(standInBus());
  stage.addRoad({{0, -80}, {0, 80}}, twoWay());
  stage.addRoad({{100, -80}, {100, 80}});
  const Id bus = stage.addVehicle(stage.level.assets().rbegin()->first, {-1.75, 0, 30}, 0, true);
  const Id car = addCar(100, 50);
  stage.set("traffic.cars=6");
  int turns = 0;
  run(150, [&] { turns += state(bus).velocity.z * (turns % 2 == 0 ? -1 : 1) > 6; });
  EXPECT_GE(turns, 4);
  EXPECT_EQ(simulation->actor(car), nullptr);
  EXPECT_GT(simulation->supply().left(), 20);
  EXPECT_GE(simulation->actors().size(), 7U);
  EXPECT_LE(simulation->actors().size(), 8U);
}

TEST_F(Driving, AnApproachWithTooShortAGreenIsNamedAsTheWorst) {
  RoadSettings road = oneWay();
  road.start.carsPerHour = 500;
  const Id main = stage.addRoad({{0, -150}, {0, 100}}, road, "Main");
  const Id side = stage.addRoad({{-150, 0}, {100, 0}}, road, "Side");
  const Id lights = stage.addJunction({0, 0}, JunctionKind::Lights);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(lights, [&](Entity& entity) {
      entity.edit<JunctionSettings>().phases = {{{}, 30, {{{}, main, RoadEnd::Start}}},
                                                {{}, 4, {{{}, side, RoadEnd::Start}}}};
    });
  });
  run(230);
  const Json summary = trafficSummary(*simulation);
  EXPECT_EQ(summary["junctions"][0]["worst_approach"], "Side, west");
  EXPECT_GT(summary["junctions"][0]["approaches"][0]["queue"], 10);
  EXPECT_NEAR(summary["junctions"][0]["approaches"][1]["cars_per_hour"].get<double>(), 500, 70);
  EXPECT_EQ(summary["waiting"]["signal"], 1);
}

TEST_F(Driving, AFullRingIsReportedAsACircularWait) {
  stage.addRoad({{0, 0}, {0, 40}, {40, 40}, {40, 0}}, loopOf(oneWay()));
  stage.set("traffic.cars=100");
  run(45);
  const std::vector<Problem> problems =
      findTrafficProblems(simulation->traffic().figures(), simulation->traffic().network());
  ASSERT_EQ(problems.size(), 1U);
  EXPECT_THAT(problems[0].message,
              HasSubstr("Circular wait on \"Road\": " + std::to_string(simulation->actors().size())));
}

TEST_F(Driving, NobodyEntersAJunctionWithoutRoomToLeaveIt) {
  const Id blocked = addEntry({{0, -100}, {0, 200}}, 900);
  const Id across = addEntry({{-100, 0}, {100, 0}}, 400);
  const Id junction = stage.addJunction({0, 0}, JunctionKind::Priority);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(junction, [&](Entity& entity) {
      entity.edit<JunctionSettings>().turns = {{{}, {{}, blocked, RoadEnd::Start}, {{}, across, RoadEnd::End}, 0},
                                               {{}, {{}, across, RoadEnd::Start}, {{}, blocked, RoadEnd::End}, 0}};
    });
  });
  stage.addBlock({0, 0, 45}, {40, 2, 1});
  run(60);
  const int before = simulation->supply().left();
  run(90);
  EXPECT_GE(simulation->supply().left() - before, 8);
  EXPECT_EQ(trafficSummary(*simulation)["waiting"]["exit full"], 1);
}

TEST_F(Driving, ADetourRoundABlockInAJunctionWaitsForTheNextLane) {
  addEntry({{0, -200}, {0, 200}}, 1500, oneWay(2));
  stage.addRoad({{0, 0}, {100, 0}}, twoWay());
  const RoadNetwork network = compileRoadNetwork(stage.level);
  stage.addBlock(network.lanes[1].path.points().back() + forward * 7.0, {1.5, 2, 6});
  run(240);
  EXPECT_GT(simulation->supply().left(), 30);
}

TEST_F(Driving, ASmallCarPlacedJustInsideAJunctionDrivesOut) {
  stage.addRoad({{0, -100}, {0, 300}});
  stage.addRoad({{-100, 0}, {300, 0}});
  const Id car = addCar(0, compileRoadNetwork(stage.level).lanes[0].path.points().back().z + 0.2);
  set(car, "scale=0.3,0.3,0.3");
  run(12);
  EXPECT_GT(glm::length(at(car)), 20);
}

TEST_F(Driving, TrafficCrossesABridgeOverARoad) {
  const Id over = addEntry({{0, -150}, {0, -20}, {0, 20}, {0, 150}}, 600);
  addEntry({{-100, 0}, {100, 0}}, 600);
  for (const char* index : {"1", "2"}) set(over, std::string("road.waypoints.") + index + ".position.y=6");
  double highest = 0;
  run(60, [&] {
    for (const auto& car : simulation->actors()) highest = std::max(highest, car->state.pose.position.y);
  });
  EXPECT_THAT(simulation->traffic().network().junctions, testing::IsEmpty());
  EXPECT_NEAR(highest, 6.04, 0.05);
  EXPECT_GT(judge->meanSpeed(), 12.5);
}

TEST_F(Driving, TheSameDriverSteersATank) {
  stage.addRoad({{0, 0}, {0, 40}, {30, 70}, {80, 70}, {300, 70}});
  const Id tank = stage.addVehicle(stage.addAsset(standInTank()), Vec3(0), 0, true);
  run(25);
  EXPECT_GT(at(tank).x, 80);
  EXPECT_NEAR(at(tank).z, 70, 0.3);
  EXPECT_GT(judge->keptToLane(), 0.9);
}

TEST_F(Driving, TheSlowTownCarKeepsItsThreeSpeedsAndItsDistance) {
  stage.addRoad({{0, 0}, {0, 30}, {40, 30}}, straight(oneWay()));
  stage.addBlock({30.5, 0, 30}, {1, 2, 4});
  const Id car = addCar(0, 3);
  set(car, "car.preset=slow_town_car");
  set(car, "driver.patience=1000");
  const Entity sized = withAutomaticValues(stage.level, stage.models(), *stage.level.entity(car));
  EXPECT_EQ(sized.get<CarSettings>()->drive, Drive::Rear);
  EXPECT_EQ(sized.get<CarSettings>()->steeringAngle, 60);
  std::array<double, 3> speeds{};
  run(40, [&] {
    const double kilometresPerHour = 3.6 * state(car).forwardSpeed();
    if (at(car).z < 18) speeds[0] = kilometresPerHour;
    if (headingOf(state(car).ahead()) < pi / 4) speeds[1] = kilometresPerHour;
    if (30 - at(car).x - 2.2 > 3.5) speeds[2] = kilometresPerHour;
  });
  EXPECT_THAT(speeds, testing::Pointwise(testing::DoubleNear(0.2), {10, 8, 2}));
  EXPECT_NEAR(30 - at(car).x - 2.2, 1.5, 0.2);
}

TEST_F(Driving, RoadsAndCarsCanBeEditedWhileItRuns) {
  stage.addGrid(3, 80, JunctionKind::Lights);
  stage.set("traffic.cars=20");
  run(30);
  const auto change = [&](const std::string& assignment) {
    simulation->submit({simulation->steps(), stage.change([&](EditBuilder& edit) {
                          EXPECT_EQ(errorOf(assignField(edit, assignment)), "");
                        })});
    run(30);
  };
  change("Street 2.road.speed_limit=8");
  change("Street 2.road.lane_width=3.8");
  change("traffic.cars=25");
  EXPECT_EQ(simulation->actors().size(), 25U);
  EXPECT_LT(judge->longestWait, 70);
}

}  // namespace
}  // namespace grouser
