#include "simcore/level/components.h"
#include "simcore/level/field_path.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

Result<Level> levelFrom(const std::string& text, std::vector<std::string>* warnings = nullptr) {
  std::vector<std::string> unused;
  const LevelReader reader{[](const std::string& path) { return path; },
                           [](const std::string&) { return failure("no tiles"); }};
  return parseJson(text).and_then(
      [&](const Json& json) { return levelFromJson(json, reader, warnings ? *warnings : unused); });
}

std::string projectWith(const std::string& entities, const std::string& more = "") {
  return R"({"format": "grouser", "version": 1, )" + more + R"("entities": [)" + entities + "]}";
}

TEST(LevelJson, EveryComponentSurvivesARoundTripUnchanged) {
  Stage stage;
  stage.addVehicle(standInTank());
  const Id road = stage.addRoad({{0, 0}, {0.1, 1e-3}});
  for (const ComponentType& component : componentTypes()) {
    if (component.key != "road") stage.set(std::to_string(road.value) + '.' + component.key + "={}");
  }
  const Result<Level> again = levelFrom(textOf(stage.level));
  ASSERT_EQ(errorOf(again), "");
  EXPECT_EQ(textOf(*again), textOf(stage.level));
}

TEST(LevelJson, UnknownKeysAreKeptAndReported) {
  std::vector<std::string> warnings;
  const Result<Level> level = levelFrom(
      projectWith(R"({"id": 1, "hover": {"height": [1, 2]}, "tank": {"horn": "loud"}})", R"("weather": "fog", )"),
      &warnings);
  ASSERT_EQ(errorOf(level), "");
  const Json saved = Json::parse(textOf(*level));
  EXPECT_EQ(saved["weather"], "fog");
  EXPECT_EQ(saved["entities"][0]["hover"]["height"], Json::array({1, 2}));
  EXPECT_EQ(saved["entities"][0]["tank"]["horn"], "loud");
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("tank.horn")));
}

TEST(LevelJson, ARefusalNamesTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\n\"format\": oops}", "line 2"},
      {"{\n\"format\": \"gro", "cut short, at line 2"},
      {"[]", "not a Grouser project"},
      {R"({"format": "grouser", "version": 99, "entities": []})", "version 99"},
      {projectWith(R"({"name": "A", "tank": {"body": {"mass": -5}}})"),
       "(A).tank.body.mass must be from 0.1 to 1000000 kg, not -5"},
      {projectWith(R"({"position": [1, 2]})"), "position must be three numbers"},
      {projectWith(R"({"block": {"shape": "star"}})"), "one of box, ramp, cylinder"},
      {projectWith(R"({"id": 4}, {"id": 4})"), "uses the id 4"},
      {projectWith(R"({"id": 1, "parent": 2}, {"id": 2, "parent": 1})"), "run in a circle"},
      {projectWith("", R"("terrain": {"tiles": [{"file": "t.tile"}]}, )"), "needs t.tile"},
      {std::string(100000, '['), "nested"},
  };
  for (const auto& [text, cause] : cases) EXPECT_THAT(errorOf(levelFrom(text)), HasSubstr(cause));
}

TEST(LevelJson, RecordsWithoutIdsGetUnusedOnes) {
  const Level level =
      levelFrom(projectWith(R"({"name": "A"}, {"id": 10, "name": "B"}, {"id": 11, "name": "C"})")).value();
  EXPECT_EQ(level.entities().size(), 3U);
  EXPECT_EQ(level.entity({12})->name, "A");
}

TEST(Prefabs, InstancesStoreOnlyTheirOverridesAndFollowTheRest) {
  Stage stage;
  stage.level =
      levelFrom(
          projectWith(
              R"({"id": 2, "prefab": 1, "block": {"colour": "#ff0000"}, "collider": null}, {"id": 3, "prefab": 1})",
              R"("prefabs": [{"id": 1, "name": "Crate", "block": {"size": [3, 3, 3]}, "collider": {}}], )"))
          .value();
  stage.set("prefabs.Crate.block.size=4,4,4");
  stage.set("prefabs.Crate.block.colour=#0000ff");
  const auto block = [&](std::uint64_t id) { return *stage.level.entity({id})->get<BlockSettings>(); };
  EXPECT_EQ(block(2).size, Vec3(4));
  EXPECT_EQ(block(2).colour, rgb(0xff0000));
  EXPECT_EQ(block(3).colour, rgb(0x0000ff));
  EXPECT_FALSE(stage.level.entity({2})->get<ColliderSettings>());
  const Json saved = Json::parse(textOf(stage.level))["entities"];
  EXPECT_EQ(saved[0]["block"], Json::parse(R"({"colour": "#ff0000"})"));
  EXPECT_FALSE(saved[1].contains("block"));
}

TEST(Edits, ChildrenMoveWithTheirParentAndGoWithIt) {
  Stage stage;
  stage.level = levelFrom(projectWith(R"({"id": 1, "position": [10, 0, 0], "rotation": [0, 90, 0], "scale": [2, 2, 2]},
                                         {"id": 2, "parent": 1, "position": [0, 0, 1]})"))
                    .value();
  EXPECT_LT(glm::distance(stage.level.world({2}).position, Vec3(12, 0, 0)), 1e-9);
  EditBuilder circular(stage.level, "");
  EXPECT_THAT(errorOf(assignField(circular, "1.parent=2")), HasSubstr("below itself"));
  stage.change([](EditBuilder& edit) { edit.remove({{1}}); });
  EXPECT_TRUE(stage.level.entities().empty());
}

TEST(Edits, RemovingClearsReferencesAndUndoRestoresThem) {
  Stage stage;
  const Id tank = stage.addVehicle(standInTank());
  const Id first = stage.addRoad({{0, 0}, {0, 50}});
  const Id second = stage.addRoad({{0, 60}, {0, 90}});
  stage.link(first, second);
  const std::string before = textOf(stage.level);
  const Edit removal = stage.change([&](EditBuilder& edit) { edit.remove({tank, second}); });
  EXPECT_FALSE(stage.level.settings().player);
  EXPECT_TRUE(stage.level.entity(first)->get<RoadSettings>()->next.empty());
  stage.level.apply(removal.inverse());
  EXPECT_EQ(textOf(stage.level), before);
}

TEST(Edits, CopiesReferToEachOtherAndHaveIdsOfTheirOwn) {
  Stage stage;
  const Id first = stage.addRoad({{0, 0}, {0, 50}});
  const Id second = stage.addRoad({{0, 60}, {0, 90}});
  stage.link(first, second);
  std::vector<Id> copies;
  stage.change([&](EditBuilder& edit) { copies = edit.duplicate({first, second}); });
  const RoadSettings& copy = *stage.level.entity(copies[0])->get<RoadSettings>();
  EXPECT_EQ(copy.next[0].road, copies[1]);
  EXPECT_GT(copy.waypoints[0].id, copies[1]);
}

TEST(Edits, OneThatChangesNothingIsEmpty) {
  Stage stage;
  stage.addVehicle(standInTank());
  EXPECT_TRUE(stage.change([](EditBuilder& edit) { EXPECT_TRUE(assignField(edit, "player.name=Tank")); }).empty());
}

TEST(FieldPaths, ReachEveryKindOfRecord) {
  Stage stage;
  const Id tank = stage.addVehicle(standInTank());
  for (const char* assignment :
       {"traffic.cars=12", "traffic.side=left", "player.tank.body.mass=9000", "Tank.position=1,2,3",
        "entities.Tank.position.y=5", "assets.stand-in 0.rig.forward=-Z", "terrain.cell_size=4",
        "ground_materials.0.grip=0.5", "Tank.name=12.5"}) {
    stage.set(assignment);
  }
  EXPECT_EQ(stage.level.settings().traffic.cars, 12);
  EXPECT_EQ(stage.level.settings().traffic.side, Side::Left);
  EXPECT_EQ(stage.level.entity(tank)->get<TankSettings>()->body.mass, 9000);
  EXPECT_EQ(stage.level.entity(tank)->position, Vec3(1, 5, 3));
  EXPECT_EQ(stage.level.assetOf(*stage.level.entity(tank))->rig.forward, Axis::MinusZ);
  EXPECT_EQ(stage.level.terrain()->layout().cellSize, 4);
  EXPECT_EQ(stage.level.settings().groundMaterial(soil).grip, 0.5);
  stage.set("12.5.tank.body.mass=auto");
  EXPECT_FALSE(stage.level.entity(tank)->get<TankSettings>()->body.mass);

  EditBuilder edit(stage.level, "");
  EXPECT_THAT(errorOf(assignField(edit, "traffic.car=1")), HasSubstr("there are cars, side"));
  EXPECT_THAT(errorOf(assignField(edit, "traffic.cars=1.5")), HasSubstr("whole number"));
  EXPECT_THAT(errorOf(assignField(edit, "player.car.grip=1")), HasSubstr("car is not set"));
  EXPECT_THAT(errorOf(assignField(edit, "Nobody.name=x")), HasSubstr("\"Nobody\""));
}

TEST(Problems, NameWhatIsWrongAndCountTheRoads) {
  Stage stage;
  const Id trunk = stage.addRoad({{0, 0}, {0, 100}});
  stage.link(trunk, stage.addRoad({{0, 110}, {0, 160}}));
  stage.link(trunk, stage.addRoad({{10, 110}, {60, 110}}));
  stage.addVehicle(stage.addAsset(standInCar()), {200, 0, 0}, 0, true);
  stage.set("settings.player=999");
  std::vector<std::string> messages;
  for (const Problem& problem : findProblems(stage.level, stage.models()))
    messages.push_back(choiceName(problem.severity) + problem.message);
  EXPECT_THAT(messages, testing::ElementsAre(HasSubstr("errorLevel: Its player is 999"), HasSubstr("No road"),
                                             HasSubstr("dead end"), HasSubstr("dead end")));
  const LevelCounts counts = countLevel(stage.level);
  EXPECT_EQ(counts.segments, 3U);
  EXPECT_EQ(counts.junctions, 1U);
  EXPECT_NEAR(counts.roadKilometres, 0.2, 1e-9);
}

}  // namespace
}  // namespace grouser
