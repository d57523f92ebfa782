// Buses and articulated lorries in bends and junctions, judged by where their wheels go.
#include "tests/support/driving.h"

namespace grouser {
namespace {

class LongVehicles : public Driving {
 protected:
  Id addBus(double x, double z) { return stage.addVehicle(stage.addAsset(standInBus()), {x, 0, z}, 0, true); }
  /// 16 m long, with 7.7 m from the kingpin to the trailer's axle.
  Id addArticulatedLorry(double x, double z) {
    const Id lorry = stage.addVehicle(stage.addAsset(standInWheeled({2.5, 0.8, 5.9}, 3.7, 0.5)), {x, 0, z}, 0, true);
    for (const char* field :
         {"class=lorry", "body.mass=8000", "power=250000", "motor_torque=30000", "hitch.tow_point=0,1.15,-1.5"})
      set(lorry, std::string("car.") + field);
    const Id trailer = stage.addVehicle(standInTrailer({2.5, 2.6, 12}, 1.15, {-2.9}, 0.5), {x, 0, z - 6.3});
    set(trailer, "trailer={}");
    set(trailer, "trailer.hitch.towed_by=" + std::to_string(lorry.value));
    return lorry;
  }
  void send(Id vehicle, const Vec3& place) {
    set(vehicle, "driver.destination=" + std::to_string(stage.addBlock(place, Vec3(0.5)).value));
  }
  /// Runs, and fails if the middle of any long vehicle's wheel leaves the asphalt.
  void runOnAsphalt(double seconds) {
    std::string off;
    run(seconds, [&] {
      for (const auto& vehicle : simulation->actors()) {
        if (vehicle->body->gear()->spec().bounds.size().z < 5) continue;
        for (const WheelSpec& wheel : vehicle->body->gear()->spec().wheels) {
          const Vec3 hub = vehicle->state.pose.position + vehicle->state.pose.rotation * wheel.hub;
          if (off.empty() && !simulation->traffic().roads()->land.pavement->heightAt(hub, 2, 0))
            off = std::to_string(hub.x) + ", " + std::to_string(hub.z);
        }
      }
    });
    EXPECT_EQ(off, "");
  }
};

TEST_F(LongVehicles, ArticulatedLorriesTakeATurningPlaceOneAtATime) {
  RoadSettings road = twoWay();
  road.end.kind = DeadEnd::TurnRound;
  stage.addRoad({{0, -400}, {0, 150}}, road);
  const std::array lorries{addArticulatedLorry(-1.75, 40), addArticulatedLorry(-1.75, 10),
                           addArticulatedLorry(-1.75, -20)};
  std::set<Id> back;
  run(130, [&] {
    for (const Id id : lorries) {
      if (simulation->actor(id) && simulation->actor(id)->state.velocity.z < -8) back.insert(id);
    }
  });
  EXPECT_EQ(back.size(), lorries.size());
}

TEST_F(LongVehicles, ABusKeepsItsWholeBodyToItsOwnHalfOfABend) {
  for (const double radius : {15, -15, 25, -25, 50}) {
    stage = {};
    simulation.reset();
    std::vector<Vec2> points{{0, -60}};
    for (int degrees = 0; degrees <= 180; degrees += 15)
      points.emplace_back(radius * (1 - std::cos(glm::radians(1.0 * degrees))),
                          std::abs(radius) * std::sin(glm::radians(1.0 * degrees)));
    points.emplace_back(2 * radius, -200);
    stage.addRoad(points, twoWay());
    const Id bus = addBus(-1.75, -40);
    double nearest = infinity;
    double furthest = -infinity;
    run(25, [&] {
      const Stretch& road = simulation->traffic().network().stretches.at(0);
      for (const double along : {-5, -3, 0, 3, 5}) {
        for (const double side : {-1.25, 1.25}) {
          const Section section = road.sectionAt(road.centre.nearest(at(bus) + state(bus).ahead() * along));
          const double right =
              -glm::dot(at(bus) + state(bus).pose.rotation * Vec3(side, 0, along) - section.centre, section.left);
          nearest = std::min(nearest, right);
          furthest = std::max(furthest, right - section.halfWidth);
        }
      }
    });
    measured("bus from the centre line at radius " + std::to_string(radius), nearest);
    EXPECT_GT(nearest, 0) << radius;
    EXPECT_LT(furthest, 0) << radius;
  }
}

class LongTurns : public LongVehicles, public testing::WithParamInterface<std::tuple<bool, JunctionKind, Side>> {};

TEST_P(LongTurns, ItTurnsAmongCarsWithEveryWheelOnTheRoad) {
  const auto [isArticulated, kind, side] = GetParam();
  RoadSettings road = twoWay();
  road.start = road.end = {{}, DeadEnd::Open, 300};
  stage.addRoad({{0, -150}, {0, 150}}, road);
  stage.addRoad({{-150, 0}, {150, 0}}, road);
  const Id junction = stage.addJunction({0, 0}, kind);
  if (kind == JunctionKind::Roundabout) set(junction, "junction.radius=16");
  stage.set("traffic.models=[{\"asset\":" + std::to_string(model.value) + "}]");
  const Id vehicle = isArticulated ? addArticulatedLorry(-1.75, -120) : addBus(-1.75, -120);
  const Vec3 goal(signOf(side) * 100, 0, signOf(side) * 8);
  send(vehicle, goal);
  run(0);
  for (int i = 0; i < 20 && simulation->actor(vehicle) && view(vehicle).hold.reason != Reason::Destination; ++i)
    runOnAsphalt(5);
  ASSERT_NE(simulation->actor(vehicle), nullptr);
  EXPECT_LT(levelDistance(at(vehicle), goal), 30);
}

INSTANTIATE_TEST_SUITE_P(Traffic, LongTurns,
                         testing::Combine(testing::Bool(),
                                          testing::Values(JunctionKind::Lights, JunctionKind::Roundabout),
                                          testing::Values(Side::Left, Side::Right)));

TEST_F(LongVehicles, AnArticulatedLorryGoesRoundATurnThatIsTooTightForIt) {
  RoadSettings lane = straight(oneWay());
  stage.addRoad({{0, -100}, {0, 150}, {-30, 185}, {-70, 185}, {-100, 150}, {-100, -200}});
  lane.laneWidth = 2.8;
  stage.addRoad({{0, 0}, {-20, -18}, {-100, -18}}, lane);
  const Id lorry = addArticulatedLorry(0, -70);
  const Id car = addCar(0, -40);
  send(lorry, {-105, 0, -100});
  send(car, {-105, 0, -150});
  std::array<double, 2> furthest{};
  for (int i = 0; i < 20; ++i) {
    runOnAsphalt(5);
    furthest = {std::max(furthest[0], at(car).z), std::max(furthest[1], at(lorry).z)};
  }
  EXPECT_LT(furthest[0], 10);
  EXPECT_GT(furthest[1], 150);
  EXPECT_EQ(view(lorry).hold.reason, Reason::Destination);
}

TEST_F(LongVehicles, CarsQueueBehindATrailer) {
  stage.addRoad({{0, -100}, {0, 300}});
  const Id lorry = addArticulatedLorry(0, -40);
  const Id car = addCar(0, -90);
  send(lorry, {5, 0, 100});
  run(50);
  EXPECT_EQ(std::pair(view(car).hold.reason, view(car).hold.blocker), std::pair(Reason::Leader, lorry));
  const Actor& trailer =
      **std::ranges::find(simulation->actors(), BodyKind::Trailer, [](const auto& actor) { return actor->state.kind; });
  EXPECT_NEAR(trailer.state.pose.position.z + trailer.body->gear()->spec().bounds.low.z - (at(car).z + 2.2), 2, 0.3);
}

}  // namespace
}  // namespace grouser
