// Which vehicles make up the traffic, how their drivers differ, and where they start.
#include "importers/project/project.h"
#include "simcore/level/car_settings.h"
#include "simcore/sim/problems.h"
#include "simcore/sim/traffic_fill.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

class TrafficMix : public testing::Test {
 protected:
  std::vector<Id> mix() const {
    std::vector<Id> assets;
    for (const TrafficModel& model : trafficModels(stage.level, stage.models())) assets.push_back(model.asset);
    return assets;
  }
  std::vector<RoadTrain> fill(const RoadNetwork& network, std::uint64_t seed = 1) const {
    return fillRoads(stage.level, stage.models(), network, Random(seed));
  }
  Id addCaravan() { return stage.addAsset(standInTrailer({2, 1.8, 4.5}, 0.4, {-0.6}, 0.3)); }
  void tow(Id trailer) {
    stage.change([&](EditBuilder& edit) {
      edit.editSettings([&](LevelSettings& settings) { settings.traffic.models = {{{}, car, 1, {}, trailer}}; });
    });
  }
  /// Expects no corner of any vehicle to lie within the outline of another.
  static void expectApart(const Simulation& simulation) {
    for (const auto& a : simulation.actors()) {
      for (const auto& b : simulation.actors()) {
        for (int corner = 0; corner < 8 && a != b; ++corner) {
          const Vec3 point = b->state.pose.unapply(a->state.pose.apply(a->body->gear()->spec().bounds.corner(corner)));
          EXPECT_FALSE(b->body->gear()->spec().bounds.grown(0.02).holds({point, point}));
        }
      }
    }
  }

  Stage stage;
  Id car = stage.addAsset(standInCar());
};

TEST_F(TrafficMix, AnArmedModelJoinsOnlyWhenAsked) {
  StandIn armoured = standInTank();
  armoured.rig.kind = RigKind::Wheeled;
  const Id armed = stage.addAsset(armoured);
  const Id bus = stage.addAsset(standInBus());
  EXPECT_THAT(mix(), testing::ElementsAre(car, bus));
  stage.set("assets." + std::to_string(armed.value) + ".in_traffic=true");
  stage.set("assets." + std::to_string(bus.value) + ".in_traffic=false");
  EXPECT_THAT(mix(), testing::ElementsAre(car, armed));
}

TEST_F(TrafficMix, AnImportLeavesTheTrafficAsItWas) {
  const StandIn bus = standInBus();
  Id imported;
  stage.change([&](EditBuilder& edit) {
    imported = addAsset(edit, stage.assets, {"/models/bus.glb", bus.model, bus.rig});
  });
  EXPECT_THAT(mix(), testing::ElementsAre(car));
  stage.set("assets." + std::to_string(imported.value) + ".in_traffic=true");
  EXPECT_THAT(mix(), testing::ElementsAre(car, imported));
}

TEST_F(TrafficMix, DriversDifferWithinTheVarietyAndByTheSeed) {
  stage.addRoad({{0, -480}, {0, 480}}, twoWay());
  stage.set("traffic.cars=100");
  stage.set("traffic.variety=0.2");
  const RoadNetwork network = compileRoadNetwork(stage.level);
  const auto sharesOf = [&](double DriverSettings::*member, std::uint64_t seed) {
    std::vector<double> shares;
    for (const RoadTrain& train : fill(network, seed))
      shares.push_back(train.leader().get<DriverSettings>()->*member / DriverSettings().*member);
    return shares;
  };
  const auto members = {&DriverSettings::pace, &DriverSettings::headway, &DriverSettings::gap,
                        &DriverSettings::patience};
  for (const auto member : members) {
    const auto [least, most] = std::ranges::minmax(sharesOf(member, 1));
    EXPECT_NEAR(least, 0.815, 0.015);
    EXPECT_NEAR(most, member == &DriverSettings::pace ? 0.985 : 1.185, 0.015);
    EXPECT_EQ(sharesOf(member, 1), sharesOf(member, 1));
    EXPECT_NE(sharesOf(member, 1), sharesOf(member, 2));
  }
  stage.set("traffic.variety=0");
  for (const auto member : members) EXPECT_THAT(sharesOf(member, 1), testing::Each(1.0));
}

TEST_F(TrafficMix, GeneratedCarsTowTheirTrailersInAndOut) {
  stage.addRoad({{0, 0}, {0, 150}});
  tow(addCaravan());
  stage.set("traffic.cars=4");
  const auto simulation = stage.play();
  ASSERT_EQ(simulation->actors().size(), 8U);
  expectApart(*simulation);
  drive(*simulation, 40, {}, [&] {
    int trailers = 0;
    for (const ActorSnapshot& actor : simulation->snapshot().actors) {
      if (actor.kind != BodyKind::Trailer) continue;
      ++trailers;
      ASSERT_TRUE(simulation->actor(actor.towedBy));
      EXPECT_LT(glm::distance(actor.pose.position, simulation->actor(actor.towedBy)->state.pose.position), 8);
    }
    EXPECT_EQ(2 * trailers, std::ssize(simulation->actors()));
  });
  EXPECT_GT(simulation->supply().left(), 6);
  EXPECT_GT(simulation->supply().entered(), 6);
}

TEST_F(TrafficMix, APlacedCarReturnsWithItsTrailer) {
  stage.addRoad({{0, 0}, {0, 80}});
  const Id tower = stage.addVehicle(car, {0, 0, 40}, 0, true);
  const Id trailer = stage.addVehicle(addCaravan(), {0, 0, 34}, 0, true);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(trailer, [&](Entity& entity) {
      entity.name = "Caravan";
      editHitch(entity).towedBy = tower;
    });
  });
  const auto simulation = stage.play();
  while (simulation->supply().entered() == 0 && simulation->seconds() < 30) simulation->step();
  drive(*simulation, 1);
  const Snapshot shot = simulation->snapshot();
  ASSERT_EQ(shot.actors.size(), 2U);
  EXPECT_NE(shot.actors[0].id, tower);
  EXPECT_EQ(simulation->level().entity(shot.actors[1].id)->name, "Caravan");
  EXPECT_EQ(shot.actors[1].towedBy, shot.actors[0].id);
  EXPECT_NEAR(shot.actors[1].forwardSpeed(), shot.actors[0].forwardSpeed(), 0.2);
  EXPECT_GT(shot.actors[1].pose.position.z, 0);
}

TEST_F(TrafficMix, AModelThatCannotBeTowedIsNamedAndLeftBehind) {
  stage.addRoad({{0, 0}, {0, 150}});
  tow(stage.addAsset(standInTank()));
  stage.set("traffic.cars=2");
  EXPECT_EQ(stage.play()->actors().size(), 2U);
  EXPECT_THAT(findProblems(stage.level, stage.models()),
              testing::Contains(testing::Field(&Problem::message, HasSubstr("cannot tow"))));
}

TEST_F(TrafficMix, NoCarStartsOnAnotherWhereLanesOverlap) {
  stage.addRoad({{0, -100}, {0, 100}});
  stage.addRoad({{1, -90}, {1, 90}});
  stage.addRoad({{-4, -300}, {4, 300}});
  stage.set("traffic.cars=200");
  const auto simulation = stage.play();
  EXPECT_GT(simulation->actors().size(), 40U);
  expectApart(*simulation);
}

TEST_F(TrafficMix, NoCarStartsOnALaneThatEnds) {
  stage.addRoad({{0, 0}, {0, 300}}, oneWay(2));
  stage.set("traffic.cars=20");
  RoadNetwork network = compileRoadNetwork(stage.level);
  network.lanes[0].mergesTo = 1;
  const std::vector<RoadTrain> trains = fill(network);
  EXPECT_EQ(trains.size(), 20U);
  for (const RoadTrain& train : trains) EXPECT_NEAR(train.leader().position.x, network.lanes[1].path.at(0).x, 0.01);
}

}  // namespace
}  // namespace grouser
