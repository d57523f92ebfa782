#include "editor/tools/road_tool.h"

#include <numeric>

#include "editor/document/commands.h"
#include "editor/document/road_commands.h"
#include "simcore/level/roads/junction_rules.h"
#include "simcore/level/roads/segment.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

using testing::ElementsAre;

class RoadEditing : public testing::Test {
 protected:
  void open() { document.reset({stage.level, stage.assets}); }
  Pointer over(const Vec3& point, bool shift = false, bool control = false) const {
    return {camera, camera.project(point, {1280, 720}).value(), {1280, 720}, shift, control};
  }
  void click(const Vec3& point, bool shift = false, bool control = false) {
    tool.press(over(point, shift, control));
    tool.release();
  }
  void drag(const Vec3& from, const Vec3& to, bool control = false) {
    tool.press(over(from, false, control));
    for (const double share : {0.5, 1.0}) tool.move(over(glm::mix(from, to, share)));
    tool.release();
  }
  Id draw(const std::vector<Vec3>& points) {
    for (const Vec3& point : points) click(point);
    tool.leave();
    return document.selection().at(0);
  }
  std::vector<Vec3> points(Id road) const { return waypointsOf(document.level(), road); }
  const RoadNetwork& network() const { return document.scene().roads().network; }
  /// Asserts that it is one undo step, which gives the same level back.
  void oneStep(const std::function<void()>& action) {
    const std::string before = textOf(document.level());
    action();
    const std::string after = textOf(document.level());
    EXPECT_NE(after, before);
    document.undo();
    EXPECT_EQ(textOf(document.level()), before);
    document.redo();
    EXPECT_EQ(textOf(document.level()), after);
  }

  Stage stage;
  Document document;
  RoadTool tool{document};
  Camera camera{{0, 190, -90}, Vec3(0)};
};

TEST_F(RoadEditing, ClicksDrawExtendInsertAndClose) {
  open();
  tool.pen.grid = 5;
  const Id road = draw({{-41, 0, -29}, {-39, 0, 31}});
  click({-40, 0, 30});
  oneStep([&] { click({40, 0, 30}); });
  tool.key(ToolKey::Enter);
  click({-40, 0, -30});
  click({40, 0, -30});
  oneStep([&] { click({40, 0, 30}); });
  EXPECT_THAT(points(road), ElementsAre(Vec3(40, 0, -30), Vec3(-40, 0, -30), Vec3(-40, 0, 30), Vec3(40, 0, 30)));
  EXPECT_TRUE(network().roads.at(0).loop);
  const Path centre = network().roads[0].centre;
  oneStep([&] { click(centre.at(centre.length() - 30)); });
  EXPECT_LT(levelDistance(points(road).at(4), centre.at(centre.length() - 30)), 0.1);
}

TEST_F(RoadEditing, RoadsThatMeetAreDraggedTogetherAndKeepTheirJunction) {
  open();
  const Id main = draw({{-70, 0, 0}, {70, 0, 0}});
  click({10, 0, 1}, false, true);
  const Id branch = draw({{10, 0, 60}});
  click({10, 0, 0});
  ASSERT_NE(document.chosenJunction(), nullptr);
  EditBuilder edit(document.level(), "Lights");
  editJunction(edit, network(), *document.chosenJunction(),
               [](JunctionSettings& settings) { settings.kind = JunctionKind::Lights; });
  document.apply(edit.finish());
  oneStep([&] { drag({10, 0, 0}, {-25, 0, -5}); });
  EXPECT_LT(glm::distance(points(main)[1], Vec3(-25, 0, -5)), 0.01);
  EXPECT_EQ(points(branch)[0], points(main)[1]);
  EXPECT_EQ(document.chosenJunction()->kind, JunctionKind::Lights);
}

TEST_F(RoadEditing, ManyAreBoxedMovedRaisedAndDeleted) {
  const Id road = stage.addRoad({{-60, 0}, {-20, 0}, {20, 0}, {60, 0}});
  open();
  drag({-30, 0, -15}, {30, 0, 15});
  ASSERT_EQ(document.chosenWaypoints().size(), 2U);
  oneStep([&] { drag({20, 0, 0}, {20, 0, 10}); });
  oneStep([&] { moveChosenTo(document, {5, 4, 10}); });
  EXPECT_THAT(points(road), ElementsAre(Vec3(-60, 0, 0), Vec3(-15, 4, 10), Vec3(25, 4, 10), Vec3(60, 0, 0)));
  oneStep([&] { drag({25, 4, 10}, {25, 12, 10}, true); });
  EXPECT_GT(points(road)[1].y, 6);
  EXPECT_FALSE(document.scene().roads().pavings[0].structure.empty());
  oneStep([&] { tool.key(ToolKey::Delete); });
  EXPECT_EQ(points(road).size(), 2U);
}

TEST_F(RoadEditing, APathLandsOnSceneryAndARoadDoesNot) {
  stage.addBlock(Vec3(0), {100, 3, 100});
  open();
  tool.pen.style.surface = false;
  for (const Vec3& point : points(draw({{-30, 3, 0}, {30, 3, 0}}))) EXPECT_NEAR(point.y, 3, 1e-3);
  EXPECT_TRUE(document.scene().roads().land.pavement->bounds().empty());
  tool.pen.style.surface = true;
  for (const Vec3& point : points(draw({{-30, 3, 30}, {30, 3, 30}}))) EXPECT_EQ(point.y, 0);
}

TEST_F(RoadEditing, DrawingGoesOnAfterItsRoadIsUndone) {
  open();
  click(Vec3(0));
  click({0, 0, 20});
  document.undo();
  EXPECT_EQ(points(draw({{10, 0, 0}, {10, 0, 20}}))[0], Vec3(10, 0, 0));
  EXPECT_EQ(document.level().entities().size(), 1U);
}

TEST_F(RoadEditing, UndoWithTheButtonDownLeavesNothingToClickOrDrag) {
  open();
  for (const Vec3& to : {Vec3(0, 0, 20), Vec3(30, 0, 20)}) {
    draw({Vec3(0), {0, 0, 20}});
    tool.press(over({0, 0, 20}));
    document.undo();
    tool.move(over(to));
    tool.release();
    EXPECT_TRUE(document.level().entities().empty());
    EXPECT_TRUE(document.chosenWaypoints().empty());
  }
}

TEST_F(RoadEditing, RulesLinksAndRoutesSurviveSplitReverseAndJoin) {
  const Id main = stage.addRoad({{-90, 0}, {-50, 0}, {70, 0}}, twoWay(), "Main");
  const Id side = stage.addRoad({{20, -60}, {20, 60}}, twoWay(), "Side");
  const Id far = stage.addRoad({{90, 20}, {90, 60}}, twoWay(), "Far");
  const Id junction = stage.addJunction({20, 0}, JunctionKind::Lights);
  stage.change([&](EditBuilder& edit) {
    edit.editEntity(junction, [&](Entity& entity) {
      JunctionSettings& settings = entity.edit<JunctionSettings>();
      settings.turns = {{{}, {{}, main, RoadEnd::Start}, {{}, side, RoadEnd::End}, 7}};
      settings.phases = {{{}, 11, {{{}, main, RoadEnd::End}}}};
    });
  });
  const Id car = stage.addVehicle(stage.addAsset(standInCar()), {-70, 0, 0}, 90, true);
  open();
  click({70, 0, 0});
  click({90, 0, 20}, true);
  oneStep([&] { EXPECT_TRUE(linkChosen(document)); });
  const auto expectAsMeant = [&] {
    const Junction& lights = network().junctions.at(network().junctionAt({20, 0, 0}));
    const auto armToward = [&](const Vec3& direction) {
      return static_cast<int>(std::ranges::max_element(
                                  lights.arms, {}, [&](const Arm& arm) { return glm::dot(arm.outward(), direction); }) -
                              lights.arms.begin());
    };
    EXPECT_EQ(turnWeight(network(), lights, armToward(-leftward), armToward(forward)), 7);
    EXPECT_THAT(lights.signals.phases.at(0).arms, ElementsAre(armToward(leftward)));
    const Way& east = network().ways[lights.arms[armToward(leftward)].out];
    EXPECT_EQ(network().roadOf(network().ways[east.turns.at(0).to]).id(), far);
  };
  expectAsMeant();
  click({-50, 0, 0});
  oneStep([&] { EXPECT_TRUE(splitAtChosen(document)); });
  expectAsMeant();
  const Id rest = document.level().candidates(Target::Road).back().first;
  ASSERT_TRUE(changeField(document, car, {"driver", "destination"}, rest.value));
  document.select({rest});
  oneStep([&] { EXPECT_TRUE(reverseSelectedRoads(document)); });
  expectAsMeant();
  document.select({main});
  click({-50, 0, 0});
  oneStep([&] { EXPECT_TRUE(joinChosen(document)); });
  expectAsMeant();
  EXPECT_THAT(points(main), ElementsAre(Vec3(-90, 0, 0), Vec3(-50, 0, 0), Vec3(70, 0, 0)));
  EXPECT_EQ(document.level().entity(car)->get<DriverSettings>()->destination, main);
}

void expectWhole(const Document& document) {
  for (const Problem& problem : findProblems(document.level(), document.models()))
    EXPECT_NE(problem.severity, Severity::Error) << problem.message;
  const RoadNetwork& network = document.scene().roads().network;
  for (const Lane& lane : network.lanes) {
    ASSERT_TRUE(std::isfinite(lane.path.length()) && std::isfinite(lane.path.at(0).y));
    for (const int next : lane.next)
      EXPECT_LT(levelDistance(lane.path.points().back(), network.lanes.at(next).path.at(0)), 0.2);
  }
}

void editAtRandom(Document& document, Random& random, const Camera& camera) {
  const Level& level = document.level();
  RoadTool tool(document);
  const auto anywhere = [&] { return Vec3(random.uniform(-90, 90), 0, random.uniform(-70, 70)); };
  const auto over = [&](const Vec3& point) {
    return Pointer{camera, camera.project(point, {1280, 720}).value_or(Vec2(0))};
  };
  std::vector<WaypointRef> all;
  for (const auto& [road, name] : level.candidates(Target::Road)) {
    for (const Waypoint& waypoint : level.entity(road)->get<RoadSettings>()->waypoints)
      all.push_back({road, waypoint.id});
  }
  const std::uint64_t choice = all.size() < 6 ? 0 : random.next() % 13;
  if (choice >= 5 && choice <= 6) std::erase_if(all, [&](WaypointRef ref) { return !endOf(level, ref); });
  if (!all.empty()) {
    std::swap(all[0], all[random.next() % all.size()]);
    std::swap(all.back(), all[random.next() % all.size()]);
    document.chooseWaypoints(all.size() > 1 ? std::vector{all[0], all.back()} : all);
  }
  const RoadNetwork& network = document.scene().roads().network;
  if (choice < 2) {
    tool.pen.style = {{}, random.uniform() < 0.6, 1 + static_cast<int>(random.next() % 2)};
    tool.pen.style.curved = random.uniform() < 0.5;
    for (int i = 0; i < 3; ++i) tool.press(over(anywhere())), tool.release();
  } else if (choice == 2) {
    tool.press(over(positionOf(level, all[0])));
    tool.move(over(anywhere()));
    tool.release();
  } else if (choice == 3) {
    deleteChosen(document);
  } else if (choice < 10) {
    const std::array<Result<> (*)(Document&), 6> commands{
        splitAtChosen,        joinChosen,         linkChosen,
        reverseSelectedRoads, closeSelectedRoads, [](Document& raised) { return raiseChosen(raised, 3); }};
    [[maybe_unused]] const Result<> mayBeRefused = commands[choice - 4](document);
  } else if (choice == 10 && !network.junctions.empty()) {
    // The whole network may be older than a patch, so it only says where to click.
    document.chooseJunction(network.junctions[random.next() % network.junctions.size()].centre);
    const Junction* junction = document.chosenJunction();
    if (!junction) return;
    EditBuilder edit(level, "Rules");
    editJunction(edit, document.scene().networkAt(junction->centre), *junction, [&](JunctionSettings& settings) {
      settings.kind = static_cast<JunctionKind>(random.next() % 5);
      if (junction->arms.empty()) return;
      settings.turns.push_back({{}, junction->arms[0].name, junction->arms.back().name, 0});
      settings.phases.push_back({{}, 10, {junction->arms[0].name}});
    });
    document.apply(edit.finish());
  } else {
    choice == 11 ? document.undo() : document.redo();
  }
}

void expectRandomEditsAreSafe(const std::vector<int>& seeds, const Camera& camera) {
  for (const int seed : seeds) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Stage stage;
    stage.shapeGround(512, 4, [](double x, double z) { return 3 * std::sin(x / 40) * std::cos(z / 30); });
    stage.addAsset(standInCar());
    Document document;
    document.reset({stage.level, stage.assets});
    Random random(seed);
    for (int i = 0; i < 40; ++i) {
      editAtRandom(document, random, camera);
      expectWhole(document);
    }
    Stage played{document.level(), stage.assets};
    played.set("traffic.cars=12");
    drive(*played.play(), 20);
    while (!document.redoLabel().empty()) document.redo();
    const std::string edited = textOf(document.level());
    while (!document.undoLabel().empty()) document.undo();
    EXPECT_EQ(textOf(document.level()), textOf(stage.level));
    for (int i = 0; i < 128 * 128; ++i) {
      const Vec3 point(i % 128 * 4 - 256, 0, (i - i % 128) / 32.0 - 256);
      ASSERT_EQ(document.scene().land().terrain->groundAt(point), stage.level.terrain()->groundAt(point));
    }
    EXPECT_TRUE(document.wholeNetwork().lanes.empty());
    EXPECT_EQ(document.scene().roads().land.terrain, stage.level.terrain());
    while (!document.redoLabel().empty()) document.redo();
    EXPECT_EQ(textOf(document.level()), edited);
  }
}

TEST_F(RoadEditing, RandomEditsLeaveNothingDanglingAndUndoGivesTheLevelBack) {
  // 31 sets a junction's rules while the roads are patched. The last two close a loop at a hairpin.
  expectRandomEditsAreSafe({1, 31, 32, 37}, camera);
}
TEST(SlowRoadEditing, RandomEdits) {
  std::vector<int> seeds(60);
  std::iota(seeds.begin(), seeds.end(), 1);
  expectRandomEditsAreSafe(seeds, {{0, 190, -90}, Vec3(0)});
}

}  // namespace
}  // namespace grouser
