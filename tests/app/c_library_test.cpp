// The C library, through its public header and the shared library.
#include <thread>

#include <grouser/grouser.h>

#include "importers/project/samples.h"
#include "simcore/level/baked_level.h"
#include "simcore/level/building_settings.h"
#include "simcore/level/weapon_settings.h"
#include "tests/support/baked_drive.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

using World = std::unique_ptr<grouser_world, decltype(&grouser_close)>;
using HostedVehicle = std::unique_ptr<grouser_vehicle, decltype(&grouser_vehicle_close)>;

World worldOf(const Level& level, const ModelLibrary& models, std::uint64_t seed = 0) {
  const std::string bytes = bakeLevel(level, models);
  return {grouser_open(bytes.data(), bytes.size(), seed), grouser_close};
}
World worldOf(const Stage& stage) { return worldOf(stage.level, stage.models()); }

HostedVehicle hostedPlayerOf(const Stage& stage) {
  const std::string bytes = bakeLevel(stage.level, stage.models());
  return {grouser_vehicle_open(bytes.data(), bytes.size(), 0), grouser_vehicle_close};
}

/// Steps a world, and returns its events.
std::vector<grouser_event> stepFor(const World& world, double seconds) {
  std::vector<grouser_event> all;
  for (int step = 0; step < seconds * stepsPerSecond; ++step) {
    grouser_step(world.get());
    const std::size_t count = grouser_events(world.get(), nullptr, 0);
    all.resize(all.size() + count);
    grouser_events(world.get(), all.data() + all.size() - count, count);
  }
  return all;
}

grouser_readout readoutOf(const World& world, Id entity) {
  grouser_readout readout{};
  EXPECT_EQ(grouser_actor_readout(grouser_look(world.get(), entity.value), &readout), 0) << grouser_error();
  return readout;
}

auto isEvent(grouser_event_kind kind, std::uint64_t subject) {
  return testing::AllOf(testing::Field(&grouser_event::kind, kind), testing::Field(&grouser_event::subject, subject));
}

constexpr double noTurn[4]{0, 0, 0, 1};

TEST(CLibrary, EverySampleRunsAsTheSimulationDoesBitForBitOnThreadsOfItsOwn) {
  std::vector<std::jthread> threads;
  for (const SampleEntry& sample : samples()) {
    const Project project = makeSample(sample.name).value();
    Simulation simulation(project.level, project.models(), {.seed = 7});
    drive(simulation, 3, {.throttle = 1, .steer = -0.25, .aim = Vec3(20, 0, 0), .fire = true});
    threads.emplace_back([world = worldOf(project.level, project.models(), 7), hash = simulation.stateHash(),
                          name = sample.name] {
      for (const auto& [control, value] : {std::pair("throttle", 1.0), {"Steer", -0.25}, {"aim_x", 20}, {"fire", 1}})
        grouser_set_control(world.get(), grouser_player(world.get()), control, value);
      stepFor(world, 3);
      EXPECT_EQ(grouser_state_hash(world.get()), std::stoull(hash, nullptr, 16)) << name;
    });
  }
}

TEST(CLibrary, BuildingsAreSolidThoughTheLibraryCannotMakeThem) {
  Stage stage;
  const Id car = stage.addVehicle(standInCar());
  stage.change([](EditBuilder& edit) {
    Entity house{.name = "House"};
    house.edit<BuildingsSettings>().list = {{{}, 8, {}, {{{}, 0, {{-9, 0, 12}, {9, 0, 12}, {9, 0, 20}, {-9, 0, 20}}}}}};
    house.edit<ColliderSettings>().shape = ColliderShape::Mesh;
    edit.put(house);
  });
  const World world = worldOf(stage);
  grouser_set_control(world.get(), car.value, "throttle", 0.5);
  stepFor(world, 8);
  EXPECT_THAT(readoutOf(world, car).motion.position[2], testing::AllOf(testing::Gt(8), testing::Lt(12)));
}

TEST(CLibrary, ReadsWheelsTracksPartsAndLinks) {
  Stage stage;
  const Id tank = stage.addVehicle(standInTank());
  const World world = worldOf(stage);
  grouser_set_control(world.get(), tank.value, "throttle", 0.3);
  grouser_set_control(world.get(), tank.value, "aim_x", 1e6);
  stepFor(world, 8);
  const grouser_readout readout = readoutOf(world, tank);
  const grouser_actor* actor = grouser_look(world.get(), tank.value);
  std::vector<grouser_wheel> wheels(grouser_actor_wheels(actor, nullptr, 0));
  grouser_actor_wheels(actor, wheels.data(), wheels.size());
  double load = 0;
  for (const grouser_wheel& wheel : wheels) load += wheel.load;
  const double weight = stage.play()->player()->body->setup().mass * gravity;
  EXPECT_NEAR(load, weight, 0.01 * weight);
  std::array<double, 2> tracks{};
  ASSERT_EQ(grouser_actor_tracks(actor, tracks.data(), 2), 2U);
  EXPECT_NEAR(tracks[0], readout.motion.position[2], 0.02 * tracks[0]);
  EXPECT_EQ(wheels.back().travelled, tracks[1]);

  std::vector<grouser_part> parts(grouser_actor_parts(actor, nullptr, 0));
  grouser_actor_parts(actor, parts.data(), parts.size());
  ASSERT_GT(parts.size(), 2 * wheels.size());
  EXPECT_STREQ(parts[0].name, "wheel_left_1");
  EXPECT_STREQ(parts.rbegin()[1].name, "turret");
  EXPECT_NEAR(2 * std::asin(parts.rbegin()[1].local.rotation[1]), pi / 2, 0.01);

  std::array<grouser_transform, 60> links{};
  ASSERT_EQ(grouser_actor_links(actor, 1, 0.05, links.data(), links.size()), 0);
  const auto lowest = std::ranges::min(links, {}, [](const grouser_transform& link) { return link.position[1]; });
  EXPECT_NEAR(lowest.position[1] + readout.motion.position[1], 0, 0.02);
  EXPECT_LT(lowest.position[0], 0);
}

TEST(CLibrary, SpawnsCommandsShootsAndRemovesWithEvents) {
  Stage stage;
  const Id player = stage.addVehicle(standInTank(), {-30, 0, 0});
  const Id target = stage.addBlock({0, 0, 60}, Vec3(5));
  stage.set(std::to_string(target.value) + R"(.target={"hit_points": 1})");
  const World world = worldOf(stage);
  const double origin[3]{};
  const std::uint64_t gunner = grouser_spawn(world.get(), player.value, origin, noTurn);
  ASSERT_NE(gunner, 0U) << grouser_error();
  EXPECT_THAT(stepFor(world, 1), testing::ElementsAre(isEvent(GROUSER_SPAWNED, gunner)));
  EXPECT_EQ(grouser_set_control(world.get(), gunner, "fire", 1), 0);
  const std::vector<grouser_event> events = stepFor(world, 1);
  ASSERT_EQ(events.size(), 5U);
  EXPECT_THAT(events,
              testing::ElementsAre(isEvent(GROUSER_FIRED, gunner), isEvent(GROUSER_HIT, target.value),
                                   isEvent(GROUSER_EXPLODED, events[0].other), isEvent(GROUSER_DESTROYED, target.value),
                                   isEvent(GROUSER_REMOVED, target.value)));
  EXPECT_NEAR(events[1].position[2], 57.5, 0.01);
  EXPECT_EQ(grouser_remove(world.get(), gunner), 0);
  EXPECT_THAT(stepFor(world, 5), testing::ElementsAre(isEvent(GROUSER_REMOVED, gunner)));
  EXPECT_EQ(grouser_bodies(world.get(), nullptr, 0), 1U);
}

TEST(CLibrary, ADriverStopsForAnObstacleAndCanBeTakenOver) {
  Stage stage;
  stage.addRoad({{0, -100}, {0, 400}});
  const Id car = stage.addVehicle(stage.addAsset(standInCar()), {0, 0, -80}, 0, true);
  const World world = worldOf(stage);
  const double low[3]{-20, 0, 0}, high[3]{20, 2, 2};
  const grouser_motion across{.rotation = {0, 0, 0, 1}};
  const std::uint64_t wall = grouser_add_obstacle(world.get(), low, high, &across);
  stepFor(world, 15);
  EXPECT_THAT(readoutOf(world, car).motion.position[2], testing::AllOf(testing::Gt(-15), testing::Lt(-2)));
  EXPECT_EQ(grouser_remove(world.get(), wall), 0);
  grouser_set_control(world.get(), car.value, "brake", 1);
  stepFor(world, 5);
  EXPECT_NEAR(readoutOf(world, car).speed, 0, 0.01);
  EXPECT_EQ(grouser_release(world.get(), car.value), 0);
  stepFor(world, 10);
  EXPECT_GT(readoutOf(world, car).motion.position[2], 30);
}

TEST(CLibrary, RefusesWithAReasonAndChangesNothing) {
  EXPECT_EQ(grouser_open("{}", 2, 0), nullptr);
  EXPECT_STREQ(grouser_error(), "it is not a baked level");
  std::jthread([] { EXPECT_STREQ(grouser_error(), ""); }).join();
  Stage stage;
  const Id car = stage.addVehicle(standInCar());
  const World world = worldOf(stage);
  const auto reason = [](auto status) { return status == decltype(status)(-1) ? grouser_error() : "accepted"; };
  EXPECT_STREQ(reason(grouser_set_control(world.get(), car.value, "throttle", 2)), "throttle must be from -1 to 1");
  EXPECT_STREQ(reason(grouser_set_control(world.get(), car.value, "steer", NAN)), "steer must be from -1 to 1");
  EXPECT_THAT(reason(grouser_set_control(world.get(), car.value, "gas", 1)), HasSubstr("no control named"));
  EXPECT_THAT(reason(grouser_set_control(world.get(), 999, "steer", 1)), HasSubstr("no vehicle or character 999"));
  EXPECT_THAT(reason(grouser_set_control(nullptr, 1, "steer", 1)), HasSubstr("NULL"));
  EXPECT_THAT(reason(grouser_set_field(world.get(), "player.car.power", "-1")), HasSubstr("car.power"));
  const grouser_motion unturned{};
  EXPECT_THAT(reason(grouser_place(world.get(), car.value, &unturned)), HasSubstr("quaternion"));
  const World untouched = worldOf(stage);
  stepFor(world, 1);
  stepFor(untouched, 1);
  EXPECT_EQ(grouser_state_hash(world.get()), grouser_state_hash(untouched.get()));
}

TEST(CLibrary, AVehicleListsAndChangesItsTuning) {
  Stage stage;
  stage.addVehicle(standInCar());
  const HostedVehicle car = hostedPlayerOf(stage);
  const auto massField = [&] {
    const Json fields = Json::parse(grouser_vehicle_fields(car.get()));
    return *std::find_if(fields.begin(), fields.end(),
                         [](const Json& field) { return field["path"] == "car.body.mass"; });
  };
  grouser_body body{};
  grouser_vehicle_body(car.get(), &body);
  EXPECT_EQ(massField()["value"], body.mass);
  EXPECT_EQ(massField()["automatic"], true);
  EXPECT_EQ(grouser_vehicle_set_field(car.get(), "car.body.mass", "2500"), 0);
  EXPECT_EQ(grouser_vehicle_set_field(car.get(), "car.body.mass", "-1"), -1);
  EXPECT_EQ(grouser_vehicle_set_field(car.get(), "car", "none"), -1);
  grouser_vehicle_body(car.get(), &body);
  EXPECT_EQ(body.mass, 2500);
  EXPECT_EQ(massField()["automatic"], false);
}

TEST(CLibrary, WhatTheWheelsGiveTheVehicleTheyTakeFromTheBodyUnderThem) {
  Stage stage;
  stage.addVehicle(standInTank());
  const HostedVehicle tank = hostedPlayerOf(stage);
  const float corners[]{-9, 0, -9, 9, 0, -9, 0, 0, 19};
  const std::unique_ptr<grouser_shape, decltype(&grouser_shape_close)> deck(grouser_shape_mesh(corners, 1),
                                                                            grouser_shape_close);
  grouser_ground raft{.shape = deck.get(),
                      .transform = {{}, {0, 0, 0, 1}, {1, 1, 1}},
                      .surface = {0.8, 0.02},
                      .body = 5,
                      .inverse_mass = 1e-5};
  grouser_member member{tank.get(), {.rotation = {0, 0, 0, 1}}, &raft, 1};
  grouser_vehicle_set_control(tank.get(), "throttle", 1);
  for (int step = 0; step < 30; ++step) ASSERT_EQ(grouser_vehicle_step(&member, 1, 0.01, 9.81), 0) << grouser_error();
  EXPECT_GT(member.impulse.linear[1], 1000);
  EXPECT_GT(member.impulse.linear[2], 100);
  for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(raft.impulse.linear[axis], -member.impulse.linear[axis], 0.1);
  member.motion.velocity[0] = NAN;
  EXPECT_EQ(grouser_vehicle_step(&member, 1, 0.01, 9.81), -1);
}

TEST(CLibrary, ExportsWhatItsHeaderDeclaresAndNeedsOnlyTheStandardLibraries) {
  const Outcome exported = shell(BUILD_FOLDER, "nm -D --defined-only -j lib/libgrouser.so | sort");
  const Outcome declared = shell(
      SOURCE_FOLDER, R"(grep -oP '^GROUSER_API .*?\Kgrouser_\w+(?=\()' app/capi/include/grouser/grouser.h | sort)");
  EXPECT_THAT(exported.out, HasSubstr("grouser_open\n"));
  EXPECT_EQ(exported.out, declared.out);
  const std::string needed =
      shell(BUILD_FOLDER, "objdump -p lib/libgrouser.so lib/grouser/godot/bin/*.so | grep NEEDED").out;
  EXPECT_THAT(needed, testing::AllOf(HasSubstr("libc.so"), testing::Not(testing::ContainsRegex("Qt|assimp|tbb|geos"))));
}

TEST(CLibrary, OnceInstalledItsExamplesBuildAndDriveAsGrouserDoes) {
  const Scratch scratch;
  if (!std::string_view(GROUSER_SANITIZER).empty()) GTEST_SKIP() << "a plain C program cannot load a sanitized library";
  const Outcome built = shell(scratch / "", "set -e; cmake --install '" BUILD_FOLDER R"sh(' --prefix "$PWD/usr"
      examples=usr/share/doc/grouser/examples
      cmake -S $examples -B made -G Ninja -DCMAKE_PREFIX_PATH="$PWD/usr"
      cmake --build made
      flags=$(PKG_CONFIG_PATH=$(dirname "$(find usr -name grouser.pc)") pkg-config --cflags --libs grouser)
      for name in whole_level own_physics; do cc -std=c99 -Wall -pedantic -Werror $examples/$name.c $flags -lm; done
      usr/bin/grouser export builtin:car.fbx --godot -o game
      test -f game/addons/grouser/bin/grouser-godot.so)sh");
  ASSERT_EQ(built.status, 0) << built.out << built.err;

  const Driven showcase = bakeAndDrive(scratch, "sample:showcase");
  EXPECT_THAT(shell(scratch / "", "made/whole_level level.grouser-baked").out, HasSubstr(showcase.stateHash));
  for (const std::string model : {"builtin:tank.fbx", "builtin:car.fbx"}) {
    const Vec3 ours = bakeAndDrive(scratch, model).place;
    const double apart = glm::distance(placeIn(shell(scratch / "", "made/own_physics level.grouser-baked")), ours);
    measured(model + " ends apart in the example's physics, as a share of its way", apart / glm::length(ours));
    EXPECT_LT(apart, 0.01 * glm::length(ours)) << model;
  }
}

}  // namespace
}  // namespace grouser
