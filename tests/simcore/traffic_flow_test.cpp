#include "importers/project/samples.h"
#include "simcore/level/field_path.h"
#include "tests/support/checks.h"
#include "tests/support/random_roads.h"
#include "tests/support/traffic_judge.h"

namespace grouser {
namespace {

using testing::IsEmpty;

Stage stageOf(const std::string& sample) {
  const Project project = makeSample(sample).value();
  return {project.level, project.assets};
}

void expectOrderly(const Stage& stage, double seconds, const std::string& name, std::uint64_t seed = 1,
                   double inLane = 0.99) {
  const auto simulation = stage.play({seed});
  TrafficJudge judge(*simulation);
  judge.run(seconds);
  const auto drivers =
      std::ranges::count_if(simulation->actors(), [](const auto& actor) { return actor->driver != nullptr; });
  EXPECT_EQ(drivers, stage.level.settings().traffic.cars);
  EXPECT_THAT(judge.faults, IsEmpty());
  EXPECT_LT(judge.longestWait, std::min(180.0, 0.75 * seconds)) << judge.whereWaited;
  EXPECT_GT(judge.keptToLane(), inLane);
  EXPECT_THAT(simulation->traffic().figures().circularWaits, IsEmpty());
  measured(name + ", longest wait", judge.longestWait);
  measured(name + ", share in lane", judge.keptToLane());
  measured(name + ", mean speed", judge.meanSpeed());
}

Stage grid(int count, int cars, JunctionKind kind = JunctionKind::Lights, int lanes = 1) {
  Stage stage;
  stage.addAsset(standInCar());
  stage.addGrid(count, 100, kind, lanes);
  stage.set("traffic.cars=" + std::to_string(cars));
  return stage;
}

class Ring1000 : public testing::TestWithParam<std::pair<int, double>> {};

// The speeds solve (2 + 1.2 v) / sqrt(1 - (v / 13.89)^4) = 1000 / cars - 5.
TEST_P(Ring1000, RunsAtTheModelsEquilibrium) {
  Stage stage = stageOf("ring");
  stage.set("traffic.cars=" + std::to_string(GetParam().first));
  const auto simulation = stage.play();
  ASSERT_EQ(std::ssize(simulation->actors()), GetParam().first);
  EXPECT_NEAR(simulation->traffic().network().lanes.at(0).path.length(), 1000, 0.05);
  EXPECT_NEAR(simulation->actors()[0]->driver->length, 5, 0.005);
  drive(*simulation, 60);
  TrafficJudge judge(*simulation);
  judge.run(120);
  measured("ring speed", judge.meanSpeed());
  EXPECT_NEAR(judge.meanSpeed() / GetParam().second, 1, 0.001);
  EXPECT_THAT(judge.faults, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(TrafficFlow, Ring1000,
                         testing::Values(std::pair(10, 13.756), std::pair(20, 13.3), std::pair(40, 11.123),
                                         std::pair(60, 7.608), std::pair(100, 2.498)));

TEST(TrafficFlow, AQueueLeavesAGreenAtTheSaturationFlow) {
  Stage stage = stageOf("ring");
  const Id van = stage.level.assets().begin()->first;
  stage.set("traffic.cars=0");
  stage.change([&](EditBuilder& edit) { edit.remove({stage.level.entities().begin()->first}); });
  const Id road = stage.addRoad({{0, -300}, {0, 400}});
  stage.addRoad({{-100, 0}, {100, 0}});
  const Id lights = stage.addJunction({0, 0}, JunctionKind::Lights);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(lights, [&](Entity& entity) {
      JunctionSettings& settings = entity.edit<JunctionSettings>();
      settings.phases = {{{}, 30, {{{}, road, RoadEnd::Start}}}, {{}, 30}};
      settings.offset = 30;
      settings.turns = {{{}, {{}, road, RoadEnd::Start}, {{}, {road.value + 3}, RoadEnd::End}, 0}};
    });
  });
  for (int i = 0; i < 25; ++i) stage.addVehicle(van, {0, 0, -16 - 7.2 * i}, 0, true);
  const auto simulation = stage.play();
  const RoadNetwork& network = simulation->traffic().network();
  ASSERT_EQ(network.ways[0].turns.size(), 1U);
  const double line = network.lanes[0].path.points().back().z;
  std::vector<double> times;
  drive(*simulation, 60, {}, [&] {
    const auto past = std::ranges::count_if(simulation->actors(),
                                            [&](const auto& car) { return car->state.pose.position.z + 2.5 > line; });
    if (past > std::ssize(times)) times.push_back(simulation->seconds());
  });
  ASSERT_GT(times.size(), 10U);
  EXPECT_GT(times[0], 30);
  const double flow = 3600 * static_cast<double>(times.size() - 4) / (times.back() - times[3]);
  measured("saturation flow", flow);
  EXPECT_NEAR(flow / 1595, 1, 0.02);
}

TEST(TrafficFlow, TheCrossingSampleIsOrderly) { expectOrderly(stageOf("crossing"), 240, "crossing"); }
// A long vehicle keeps its front to the lane, so its middle cuts inside a corner. One in eight here is long.
constexpr double showcaseInLane = 0.95;
TEST(TrafficFlow, TheShowcaseIsOrderly) { expectOrderly(stageOf("showcase"), 240, "showcase", 1, showcaseInLane); }
TEST(TrafficFlow, ASmallSignalisedGridIsOrderly) { expectOrderly(grid(4, 70), 200, "small grid"); }

TEST(TrafficFlow, TwoLanesKeepingLeftAreOrderly) {
  Stage stage = grid(3, 50, JunctionKind::Auto, 2);
  stage.set("traffic.side=left");
  expectOrderly(stage, 200, "two lanes");
}

TEST(SlowTraffic, TheCrossingSampleForHalfAnHour) {
  for (const int seed : {1, 2, 3}) expectOrderly(stageOf("crossing"), 1800, "crossing", seed);
}

TEST(SlowTraffic, TheShowcaseForHalfAnHour) { expectOrderly(stageOf("showcase"), 1800, "showcase", 1, showcaseInLane); }
TEST(SlowTraffic, ATenByTenGridForHalfAnHour) { expectOrderly(grid(10, 500), 1800, "grid"); }

class Overloaded : public testing::TestWithParam<JunctionKind> {
 protected:
  void SetUp() override {
    stage.addAsset(standInCar());
    stage.addAsset(standInBus());
    RoadSettings road = twoWay();
    road.start = road.end = {{}, DeadEnd::Open, 1200};
    stage.addRoad({{0, -110}, {0, 110}}, road, "Main");
    stage.addRoad({{-110, 0}, {110, 0}}, road, "Side");
    stage.addJunction({0, 0}, GetParam());
  }

  Stage stage;
};

TEST_P(Overloaded, ItDrainsWhenArrivalsStopAndNobodyOvertakes) {
  const auto simulation = stage.play({5});
  TrafficJudge judge(*simulation);
  const RoadNetwork* network = &simulation->traffic().network();
  // Ids rise with the time of entry, so on each approach they must cross the line in that order.
  std::map<int, Id> lastAcross;
  std::set<Id> across;
  const auto watchOrder = [&] {
    for (const auto& car : simulation->actors()) {
      if (car->driver->route.empty()) continue;
      const Lane& lane = network->lanes[car->driver->route.lane()];
      if (lane.isConnector() && across.insert(car->state.id).second) {
        EXPECT_LT(std::exchange(lastAcross[lane.way], car->state.id), car->state.id);
      }
    }
  };
  judge.run(200, watchOrder);
  measured(choiceName(GetParam()) + ", cars an hour", static_cast<double>(across.size()) * 18);
  EXPECT_GT(simulation->actors().size(), 24U);
  EditBuilder stop(stage.level, "Stop");
  for (const std::string road : {"Main", "Side"}) {
    for (const char* end : {".road.start.cars_per_hour=0", ".road.end.cars_per_hour=0"})
      ASSERT_TRUE(assignField(stop, road + end));
  }
  simulation->submit({simulation->steps(), stop.finish()});
  simulation->applyDueEvents();
  network = &simulation->traffic().network();
  for (int i = 0; i < 40 && !simulation->actors().empty(); ++i) judge.run(10, watchOrder);
  EXPECT_THAT(simulation->actors(), IsEmpty());
  EXPECT_EQ(simulation->supply().entered(), std::ssize(across));
  EXPECT_THAT(judge.faults, IsEmpty());
  EXPECT_LT(judge.longestWait, 180) << judge.whereWaited;
}

INSTANTIATE_TEST_SUITE_P(TrafficFlow, Overloaded,
                         testing::Values(JunctionKind::Priority, JunctionKind::Stop, JunctionKind::Roundabout,
                                         JunctionKind::Lights),
                         [](const auto& kind) { return choiceName(kind.param); });

/// No network may have a collision, a long wait or a crawl, whatever `check` says of it.
void expectRandomNetworksFlow(std::uint64_t first, std::uint64_t last, double seconds) {
  for (std::uint64_t seed = first; seed <= last; ++seed) {
    const auto simulation = randomRoads(seed).play({seed});
    TrafficJudge judge(*simulation);
    judge.run(seconds);
    EXPECT_THAT(judge.faults, IsEmpty()) << "seed " << seed;
    EXPECT_LT(judge.longestWait, std::min(180.0, 0.9 * seconds)) << "seed " << seed << judge.whereWaited;
    EXPECT_GT(judge.meanSpeed(), 1.5) << "seed " << seed;
  }
}

TEST(TrafficFlow, RandomNetworksCarryTraffic) { expectRandomNetworksFlow(1, 8, 150); }
TEST(TrafficFlow, CarsClearEachOtherAtASharpPoint) { expectRandomNetworksFlow(21, 21, 150); }
TEST(TrafficFlow, CarsDoNotTakeAHairpinAbreast) { expectRandomNetworksFlow(29, 29, 300); }
TEST(TrafficFlow, NoRingLiesAcrossARoadThatPassesBy) { expectRandomNetworksFlow(101, 101, 150); }
TEST(TrafficFlow, NoRingLiesAcrossAnotherJunction) { expectRandomNetworksFlow(172, 172, 150); }
TEST(SlowTraffic, RandomNetworksCarryTraffic) { expectRandomNetworksFlow(1, 120, 300); }

}  // namespace
}  // namespace grouser
