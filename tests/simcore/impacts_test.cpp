// Vehicles at speed against kerbs, loops and walls, and bodies that carry each other.
#include <algorithm>

#include "simcore/level/geometry/primitives.h"
#include "tests/support/test_track.h"

namespace grouser {
namespace {

class Impacts : public TestTrack {
 protected:
  void turn(Id id, const Vec3& degrees) {
    stage.change([&](EditBuilder& edit) { edit.editEntity(id, [&](Entity& entity) { entity.rotation = degrees; }); });
  }

  /// Raised ground whose edge crosses the Z axis at `start`.
  void addSlab(double height, double start, double degrees) {
    turn(stage.addBlock(forward * start + headingRotation(glm::radians(degrees)) * forward * 100.0, {400, height, 200}),
         {0, degrees, 0});
  }

  /// Of its motion, its spin and its height, in J/kg.
  double energy() const {
    const Vec3 spin = state().spin * body().axes();
    const VehicleSpec& spec = vehicle().spec();
    return glm::dot(state().velocity, state().velocity) / 2 + glm::dot(spin * spin, spec.inertia) / (2 * spec.mass) +
           gravity * body().centreOfMass().y;
  }

  /// Coasts over what lies ahead. It must stay upright, gain no energy, and rise less than `highest`.
  void expectToCross(double speed, double highest) {
    launch(speed);
    const double came = energy();
    double gain = 0;
    double top = 0;
    double least = 1;
    run(2.5, {}, [&] {
      gain = std::max(gain, energy() - came);
      top = std::max(top, state().pose.position.y);
      least = std::min(least, state().up().y);
    });
    EXPECT_LT(gain, 0.1);
    EXPECT_LT(top, highest);
    EXPECT_GT(least, 0.9);
    EXPECT_GT(state().pose.position.z, 8 + speed / 2);
  }

  /// A drum of flat faces about the X axis, with its floor on the ground.
  void addDrum(double radius, int faces) {
    Mesh mesh;
    const auto corner = [&](int i, double x) {
      const double angle = 2 * pi * i / faces;
      return Vec3f(x, radius * (1 - std::cos(angle)), radius * std::sin(angle));
    };
    for (int i = 0; i < faces; ++i)
      addFace(mesh, {corner(i, -20), corner(i + 1, -20), corner(i + 1, 20), corner(i, 20)});
    Entity drum;
    drum.edit<ModelSettings>().asset = stage.addAsset({modelOf({mesh}, {{}})->model});
    drum.edit<ColliderSettings>().shape = ColliderShape::Mesh;
    drum.edit<ColliderSettings>().material = asphalt;
    stage.change([&](EditBuilder& edit) { edit.put(drum); });
  }
};

TEST_F(Impacts, AKerbGoesIntoTheSpringsOfAnyCarAtAnySpeedAndAngle) {
  for (const auto& [model, height] : {std::pair(standInCar(), 0.12), {standInCar(), 0.16}, {standInBus(), 0.15}}) {
    for (const double speed : {8.0, 17.0, 25.0, 39.0}) {
      for (const double degrees : {0, 30, 60}) {
        for (const double phase : {0.0, 0.33, 0.67}) {
          SCOPED_TRACE(testing::Message()
                       << height << " m at " << speed << " m/s and " << degrees << "°, phase " << phase);
          reset();
          addCar({}, model);
          addSlab(height, 9 + phase * speed * stepSeconds, degrees);
          // Even undamped, a sprung mass peaks at twice a step's height.
          expectToCross(speed, 2 * height);
        }
      }
    }
  }
}

TEST_F(Impacts, AStepGoesIntoTheTracksOfATankAtAnySpeedAndAngle) {
  for (const auto& [shape, height] :
       {std::pair(TankShape(), 0.3), {TankShape(), 0.38}, {TankShape().scaled(0.6), 0.2}}) {
    for (const double speed : {10.0, 19.0}) {
      for (const double degrees : {0, 20, 45}) {
        SCOPED_TRACE(testing::Message() << height << " m at " << speed << " m/s and " << degrees << "°");
        reset();
        stage.addVehicle(standInTank(shape));
        stage.set("player.tank.top_speed=20");
        addSlab(height, 8, degrees);
        expectToCross(speed, 2.5 * height);
      }
    }
  }
}

TEST_F(Impacts, ACentreOfMassOutsideTheHullAddsNoEnergy) {
  for (const std::string centre : {"0,-1,0", "0,3,0", "0,0.5,4", "2,0.5,0", "0,-8,3"}) {
    reset();
    addCar({"body.centre_of_mass=" + centre});
    stage.set("player.position.y=1");
    run(stepSeconds);
    const double first = energy();
    double gain = 0;
    run(10, {.brake = 1}, [&] { gain = std::max(gain, energy() - first); });
    EXPECT_LT(gain, 0.1) << centre;
  }
}

TEST_F(Impacts, ACarRunsRoundInsideAFacetedDrum) {
  for (const auto& [radius, faces, length] : {std::tuple(10.0, 96, 3.3), {12.0, 32, 3.3}, {25.0, 128, 4.4}}) {
    reset();
    // A long overhang would scrape in a tight drum.
    addCar({"class=sports_car"}, standInWheeled({1.8, 1, length}, 2.66, 0.32));
    addDrum(radius, faces);
    stage.set("player.position.y=0.15");
    simulation = stage.play();
    // It needs √(5 g r) to stay on at the top.
    const double speed = std::sqrt(6.5 * gravity * radius);
    body().setVelocity(forward * speed, leftward * (-speed / radius));
    gear().setRolling(speed);
    double turned = 0;
    while (turned < 4 * pi && simulation->seconds() < 20) {
      run(stepSeconds, {1});
      turned -= state().spin.x * stepSeconds;
      const Vec3 inward = upward * radius - Vec3(0, state().pose.position.y, state().pose.position.z);
      ASSERT_NEAR(glm::length(inward), radius, 0.4) << faces << " faces, at " << turned;
      ASSERT_GT(glm::dot(state().up(), glm::normalize(inward)), 0.97) << faces << " faces, at " << turned;
    }
    EXPECT_GT(turned, 4 * pi);
  }
}

TEST_F(Impacts, ASideImpactSlidesACar) {
  for (const double speed : {14.0, 14.1, 14.2, 22.0, 22.15, 22.3}) {
    for (const double offset : {-1.2, 0.0, 0.7}) {
      reset();
      addCar();
      const Id struck = stage.addVehicle(standInCar(), {offset, 0, 6}, 90);
      launch(speed);
      run(5, {.brake = 1}, [&] { ASSERT_GT(simulation->actor(struck)->state.up().y, 0.8) << speed << " " << offset; });
      // Like cars share the momentum, and then slide (v/2)²/2μg.
      EXPECT_GT(simulation->actor(struck)->state.pose.position.z - 6,
                0.5 * speed * speed / (8 * asphaltGrip * gravity));
    }
  }
}

TEST_F(Impacts, BoxesStackAndAHeavyOneRestsOnALightOne) {
  for (const auto& [masses, side] : {std::pair(std::vector<double>(8, 100), 1.0),
                                     {std::vector<double>(8, 10), 0.4},
                                     {std::vector<double>{20, 500}, 1},
                                     {std::vector<double>{10, 1000}, 0.5}}) {
    reset();
    Id top;
    for (int i = 0; i < std::ssize(masses); ++i)
      turn(top = stage.addBlock(Vec3(0.02 * (i % 2), i, 0) * side, Vec3(side), masses[i]), {0, 3 * (i % 3), 0});
    run(20);
    EXPECT_LT(glm::distance(simulation->actor(top)->state.pose.position, stage.level.entity(top)->position),
              0.02 * side);
    EXPECT_EQ(simulation->actor(top)->state.velocity, Vec3(0));
  }
}

TEST_F(Impacts, ALightSlabUnderACarKeepsItsTrueMass) {
  reset(ice);
  stage.set("ground_materials.4.grip=0");
  addCar({"body.mass=1000", "drive=all"});
  stage.set("player.position.y=0.2");
  const Id slab = stage.addBlock(Vec3(0), {4, 0.2, 30}, 25);
  run(1);
  run(0.5, {0.03});
  ASSERT_LT(simulation->actor(slab)->state.velocity.z, -0.3);
  EXPECT_NEAR(simulation->actor(slab)->state.velocity.z / state().velocity.z, -1000 / 25.0, 2);
}

TEST_F(Impacts, AMovingPlatformCarriesAVehicleAndABox) {
  for (const Vec3& velocity : {Vec3(0, 0, 2), Vec3(1.5, 0, 0), Vec3(0, 1, 0)}) {
    reset();
    const Id car = addCar();
    stage.set("player.position.y=1.5");
    const Id box = stage.addBlock({6, 1.5, 0}, Vec3(1), 50);
    const std::string deck = std::to_string(stage.addBlock({0, 1, 0}, {40, 0.5, 40}).value);
    stage.set(deck +
              ".target=" + compactJson({{"speed", glm::length(velocity)}, {"waypoints", {toJson(velocity * 100.0)}}}));
    run(3);
    const Snapshot before = simulation->snapshot();
    run(5);
    for (const Id id : {car, box})
      EXPECT_LT(
          glm::distance(simulation->actor(id)->state.pose.position - before.actor(id)->pose.position, velocity * 5.0),
          0.02);
  }
}

TEST_F(Impacts, AGunStopsAtAWallAndTurnsBackFreely) {
  stage.addVehicle(standInTank());
  stage.addBlock({4, 0, 0}, {1, 4, 20});
  run(4, {.brake = 1, .aim = Vec3(100, 2, 0)});
  // The muzzle is 4.97 m from the turret's axis, and the wall 3.5 m.
  EXPECT_NEAR(vehicle().mountAngles()[0], std::asin(3.5 / 4.97), 0.04);
  EXPECT_LT(glm::length(state().pose.position), 0.05);
  run(4, {.brake = 1, .aim = Vec3(-100, 2, 0)});
  EXPECT_NEAR(vehicle().mountAngles()[0], -pi / 2, 0.03);
}

TEST_F(Impacts, ATurretDoesNotPassUnderALowBeam) {
  stage.addVehicle(standInTank());
  stage.addBlock({0, 2.2, 10}, {20, 1, 1});
  stage.set("player.tank.top_speed=1.5");
  run(12, {1});
  EXPECT_LT(state().pose.position.z, 10);
  stage.set("player.tank.turret.collides=false");
  simulation.reset();
  run(12, {1});
  EXPECT_GT(state().pose.position.z, 14);
}

TEST_F(Impacts, AShellFallsOntoTheAimAndCannotStartBeyondAWall) {
  stage.addVehicle(standInTank());
  stage.set("player.tank.gun.muzzle_speed=120");
  stage.set("player.tank.turret.collides=false");
  const Id target = stage.addBlock({0, 3, 300}, {0.5, 0.5, 0.2});
  stage.set(std::to_string(target.value) + ".target={}");
  const auto hits = [&] {
    simulation.reset();
    run(3, {.brake = 1, .aim = Vec3(0, 3.25, 299.9)});
    run(0.1, {.brake = 1, .fire = true});
    run(4, {.brake = 1});
    return simulation->weapons().scores().at(target).hits;
  };
  EXPECT_EQ(hits(), 1);
  stage.addBlock({0, 0, 4}, {20, 8, 0.2});
  EXPECT_EQ(hits(), 0);
}

TEST_F(Impacts, AWallShieldsFromABlast) {
  stage.addVehicle(standInTank());
  stage.addBlock({0, 0, 30}, {20, 6, 0.2});
  const Id before = stage.addBlock({1.5, 0, 28.5}, Vec3(0.6), 20);
  const Id behind = stage.addBlock({1.5, 0, 31.5}, Vec3(0.6), 20);
  run(2, {.brake = 1, .aim = Vec3(0, 1, 30)});
  run(1, {.brake = 1, .fire = true});
  const auto moved = [&](Id id) {
    return glm::distance(simulation->actor(id)->state.pose.position, stage.level.entity(id)->position);
  };
  EXPECT_GT(moved(before), 0.5);
  EXPECT_LT(moved(behind), 0.01);
}

}  // namespace
}  // namespace grouser
