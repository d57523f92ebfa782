// Floating, wading and drowning.
#include "simcore/level/baked_level.h"
#include "simcore/level/landscape/rows.h"
#include "simcore/level/water_settings.h"
#include "tests/support/mission_fixture.h"

namespace grouser {
namespace {

class Water : public MissionFixture {
 protected:
  void flood(double depth) { stage.set("sea.level=" + std::to_string(depth)); }
};

TEST_F(Water, ABoxDisplacesItsOwnMass) {
  flood(5);
  std::map<Id, double> densities;
  for (const double density : {200, 500, 800})
    densities[stage.addBlock({density / 20, 5, 0}, {3, 1, 4}, 12 * density)] = density;
  const Id stone = stage.addBlock({0, 5, 0}, Vec3(1), 2500);
  run(30);
  for (const auto& [box, density] : densities) {
    EXPECT_NEAR(5 - at(box).y, density / 1000, 0.005) << density;
    EXPECT_GT(state(box).up().y, 0.9999) << density;
  }
  EXPECT_NEAR(at(stone).y, 0, 0.05);
}

TEST_F(Water, AStoneSinksAtItsTerminalSpeed) {
  flood(200);
  const Id stone = stage.addBlock({0, 190, 0}, Vec3(1), 3000);
  run(10);
  // Its weight in water is ½ ρ A v (v + 3 m/s), which includes the damping by waves.
  const double speed = -simulation->actor(stone)->body->velocity().y;
  EXPECT_NEAR(500 * speed * (speed + 3) / (2000 * gravity), 1, 0.05);
}

TEST_F(Water, ARiverCarriesWhatFloatsAndLeavesTheLandDry) {
  add(WaterSettings{.kind = WaterKind::River, .points = {{0, 0, -300}, {0, 0, 300}}, .width = 20, .current = 2},
      {0, 3, 0});
  const Id raft = stage.addBlock({0, 3, 0}, {2, 1, 2}, 2000), ashore = stage.addBlock({30, 0, 0}, {2, 1, 2}, 2000);
  run(60);
  EXPECT_NEAR(simulation->actor(raft)->body->velocity().z, 2, 0.05);
  EXPECT_NEAR(levelDistance(at(ashore), {30, 0, 0}), 0, 0.01);
}

TEST_F(Water, AFordSlowsACarAndDeepWaterDrownsItButNotATank) {
  const Id player = addVehicle(car, 0, -400, 0, true);
  const auto distanceIn = [&](Id vehicle, double depth) {
    flood(depth);
    restart();
    run(10, {1});
    return at(vehicle).z + 400;
  };
  const double dry = distanceIn(player, -1), wading = distanceIn(player, 0.4);
  EXPECT_FALSE(simulation->actor(player)->isDrowned);
  EXPECT_LT(wading, 0.7 * dry);
  EXPECT_GT(wading, 20);
  EXPECT_LT(distanceIn(player, 0.9), 0.5);
  EXPECT_TRUE(simulation->actor(player)->isDrowned);
  set(player, "car.body.wading.depth=1");
  EXPECT_GT(distanceIn(player, 0.9), 10);
  EXPECT_GT(distanceIn(addVehicle(tank, 50, -400, 0, true), 0.9), 20);
}

TEST_F(Water, AnAmphibianFloatsSwimsAtItsSpeedAndSteers) {
  flood(8);
  const Id player = addVehicle(tank, 0, 0, 0, true);
  set(player, "tank.body.mass=20000");
  set(player, "tank.body.wading.displacement=45");
  run(40);
  EXPECT_GT(at(player).y, 6);
  run(60, {1});
  EXPECT_NEAR(state(player).forwardSpeed(), 6 / 3.6, 0.1);
  const double before = headingOf(state(player).pose.rotation * forward);
  run(6, {1, 1});
  EXPECT_LT(headingOf(state(player).pose.rotation * forward) - before, -0.2) << "to the right, as on land";
}

TEST_F(Water, ABakedLevelWithWaterAndRowsRunsTheSame) {
  flood(0.3);
  addVehicle(tank, 0, 0, 0, true);
  stage.change([](EditBuilder& edit) {
    Entity fence;
    makeRow(fence, RowStyle::Fence).points = {{-20, 0, 15}, {20, 0, 15}};
    edit.put(fence);
  });
  run(8, {1});
  EXPECT_GT(count(EventKind::Broken), 0);
  const BakedLevel baked = readBakedLevel(bakeLevel(stage.level, stage.models())).value();
  Simulation again(baked.level, baked.models);
  drive(again, 8, {1});
  EXPECT_EQ(again.stateHash(), simulation->stateHash());
}

}  // namespace
}  // namespace grouser
