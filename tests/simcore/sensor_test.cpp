// What a driver sees: all that its own body would hit, and nothing that it clears or can drive over.
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// A driver that comes along +Z toward the origin, and never goes round what it finds.
class Approach {
 public:
  explicit Approach(const StandIn& model, const std::function<double(double, double)>& ground = {}) {
    if (ground) stage.shapeGround(256, 4, ground);
    stage.addRoad({{0, -70}, {0, 100}});
    vehicle = stage.addVehicle(stage.addAsset(model), {0, 0, -50}, 0, true);
    stage.set("Car.driver.patience=1000");
  }

  /// What the driver has stopped for, short of the origin. A null id if it has driven past.
  Id stopsFor() {
    const auto simulation = stage.play();
    const Actor& actor = *simulation->actor(vehicle);
    while (simulation->seconds() < 18 && actor.state.pose.position.z < 25) simulation->step();
    if (actor.state.pose.position.z >= 25) return {};
    EXPECT_LT(actor.state.pose.position.z + actor.body->gear()->spec().bounds.high.z, -1);
    EXPECT_EQ(actor.driver->view.hold.reason, Reason::Obstacle);
    EXPECT_FALSE(actor.driver->view.fan.hits.empty());
    return actor.driver->view.hold.blocker;
  }

  Stage stage;
  Id vehicle;
};

struct BlockInRoad {
  Vec3 place;
  Vec3 size;
  bool stopsCar;
  bool stopsBus;
};

// The car is 1.8 m wide and 1.5 m high, and the bus 2.5 m and 3 m.
TEST(DriversSight, EachVehicleStopsForJustWhatItsOwnBodyWouldHit) {
  const std::vector<BlockInRoad> blocks{
      {{0, 0, 0}, {2, 0.35, 0.5}, true, true},        {{0.13, 0, 0}, {0.02, 0.9, 0.02}, true, true},
      {{-0.88, 0, 0}, {0.05, 0.6, 0.05}, true, true}, {{1.22, 0, 0}, {0.1, 0.9, 0.1}, false, true},
      {{-1.7, 0, 0}, {0.3, 3, 0.3}, false, false},    {{0, 1, 0}, {14, 0.03, 0.03}, true, true},
      {{0, 1.8, 0}, {14, 0.4, 0.4}, false, true},     {{1.1, 2.9, 0}, {0.1, 0.1, 0.1}, false, true},
      {{0, 3.3, 0}, {14, 0.4, 0.4}, false, false},    {{0, 0, 0}, {6, 0.12, 0.6}, false, false}};
  for (const BlockInRoad& block : blocks) {
    for (const bool isBus : {false, true}) {
      Approach approach(isBus ? standInBus() : standInCar());
      const Id id = approach.stage.addBlock(block.place, block.size);
      EXPECT_EQ(approach.stopsFor(), (isBus ? block.stopsBus : block.stopsCar) ? id : Id())
          << "block " << &block - blocks.data() << (isBus ? ", bus" : ", car");
    }
  }
}

TEST(DriversSight, HeightsCountFromTheRoadOnAHill) {
  const auto hill = [](double, double z) { return 0.12 * z; };
  Approach low(standInCar(), hill);
  const Id block = low.stage.addBlock(Vec3(0), {2, 0.35, 0.3});
  EXPECT_EQ(low.stopsFor(), block);
  Approach high(standInCar(), hill);
  high.stage.addBlock({0, 1.9, 0}, {14, 0.3, 0.3});
  EXPECT_EQ(high.stopsFor(), Id());
}

TEST(DriversSight, ARampIsDrivenUpOntoThePlatformBehindIt) {
  Approach approach(standInCar());
  approach.stage.addBlock({0, 0, -5}, {5, 0.8, 10}, 0, Shape::Ramp);
  approach.stage.addBlock({0, 0, 20}, {5, 0.8, 40});
  EXPECT_EQ(approach.stopsFor(), Id());
  const Id bollard = approach.stage.addBlock({0.2, 0.8, 3}, {0.1, 0.5, 0.1});
  EXPECT_EQ(approach.stopsFor(), bollard);
}

TEST(DriversSight, AFlightOfLowStepsIsNoRamp) {
  Approach approach(standInCar());
  for (int step = 0; step < 6; ++step) approach.stage.addBlock({0, 0, 0.3 * step}, {4, 0.12 * (step + 1), 0.3});
  EXPECT_NE(approach.stopsFor(), Id());
}

TEST(DriversSight, ALowBridgeStopsABusButNotACar) {
  for (const bool isBus : {false, true}) {
    Approach approach(isBus ? standInBus() : standInCar());
    approach.stage.addRoad({{-60, 4}, {60, 4}}, oneWay(), "Over");
    for (const char* index : {"0", "1"})
      approach.stage.set(std::string("Over.road.waypoints.") + index + ".position.y=3");
    EXPECT_EQ(approach.stopsFor() >= firstRoadPartId, isBus);
  }
}

TEST(DriversSight, ATrailerThatStandsAboveTheRaysIsSeen) {
  Approach approach(standInCar());
  const Id trailer = approach.stage.addVehicle(standInTrailer({2.5, 2.6, 12}, 1.15, {5, -5}, 0.5), {0, 0, 1}, 90);
  EXPECT_EQ(approach.stopsFor(), trailer);
}

TEST(DriversSight, ACarThatStandsAgainstAWallDrivesAway) {
  Stage stage;
  stage.addRoad({{0, -100}, {0, 300}});
  stage.addBlock({14, 0, 20}, {1, 2, 60});
  const Id car = stage.addVehicle(stage.addAsset(standInCar()), {12.52, 0, 0}, 0, true);
  const auto simulation = stage.play();
  drive(*simulation, 25);
  EXPECT_NEAR(simulation->actor(car)->state.pose.position.x, 0, 0.1);
}

TEST(DriversSight, WithNoRaysADriverIsBlind) {
  Approach approach(standInCar());
  approach.stage.addBlock({0, 0, 0}, Vec3(0.8), 5);
  approach.stage.set("Car.driver.sensor.count=0");
  EXPECT_EQ(approach.stopsFor(), Id());
}

}  // namespace
}  // namespace grouser
