// Drawing zones and routes, picking a rule's subjects, and the Mission menu.
#include "editor/document/mission_commands.h"
#include "editor/document/rule_text.h"
#include "editor/tools/outline_tool.h"
#include "editor/tools/reference_picking.h"
#include "simcore/level/junction_settings.h"
#include "simcore/level/mission/mission_level.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

class MissionEditing : public EditorFixture {
 protected:
  const Entity& selected() const { return *level().entity(document.selection().at(0)); }
  bool holds(const Vec3& point) const {
    return selected().get<ZoneSettings>()->holds(level().world(selected().id).unapply(point));
  }
  Id drawCircle(const Vec3& middle, double radius) {
    zones.settings.shape = ZoneShape::Circle;
    drag(zones, over(middle), over(middle + leftward * radius));
    return selected().id;
  }
  /// What a click at `point` gives to a field of `table`.
  Result<Id> picked(const FieldTable& table, const std::string& key, const Vec3& point) {
    Id taken;
    document.requestPick({{&*std::ranges::find(table, key, &Field::key), [&](Id id) { taken = id; }}});
    const Result<> done = pickReference(document, over(point));
    document.requestPick({});
    return done.map([&] { return taken; });
  }

  OutlineTool zones{document, OutlineTool::Draws::Zones};
  OutlineTool routes{document, OutlineTool::Draws::Routes};
};

TEST_F(MissionEditing, EachShapeOfZoneCoversWhatWasDrawn) {
  open();
  drag(zones, over({-20, 0, -10}), over({10, 0, 30}));
  EXPECT_TRUE(holds({-19.5, 0, 29.5}) && holds({9.5, 0, -9.5}));
  EXPECT_FALSE(holds({-20.5, 0, 0}) || holds({0, 0, 30.5}));
  drawCircle({30, 0, 0}, 12);
  EXPECT_TRUE(holds({30, 0, 11.5}) && !holds({39, 0, 9}));
  zones.settings.shape = ZoneShape::Outline;
  for (const Vec3& corner : {Vec3(0), Vec3(30, 0, 0), Vec3(0, 0, 30), Vec3(0)}) click(zones, corner);
  EXPECT_TRUE(holds({10, 0, 10}) && !holds({20, 0, 20}));
  drag(zones, over({15, 0, 15}), over({30, 0, 30}));
  EXPECT_TRUE(holds({20, 0, 20})) << "a drag of an edge adds a corner";
  document.undo();
  EXPECT_FALSE(holds({20, 0, 20}));
  EXPECT_EQ(level().entities().size(), 3);
}

TEST_F(MissionEditing, ARouteGivesTheSelectedVehicleItsOrdersInOneUndoStep) {
  const Id model = stage.addAsset(standInCar());
  stage.addVehicle(model, {-20, 0, 0});
  const Id car = stage.addVehicle(model, {20, 0, 0});
  open();
  document.select({car});
  for (const Vec3& point : {Vec3(20, 0, 10), Vec3(0, 0, 30), Vec3(-30, 0, 30)}) click(routes, point);
  routes.key(ToolKey::Enter);
  const std::vector<Vec3> points = routePoints(level(), level().entity(car)->get<OrdersSettings>()->route);
  ASSERT_EQ(points.size(), 3);
  EXPECT_LT(glm::distance(points[2], Vec3(-30, 0, 30)), 0.01);
  document.undo();
  EXPECT_EQ(level().entities(), stage.level.entities());
}

TEST_F(MissionEditing, APickTakesOnlyWhatSuitsItsField) {
  const Id block = stage.addBlock({0, 0, 0}, {4, 4, 4});
  stage.addRoad({{-40, 0}, {-40, 60}}, twoWay());
  stage.addRoad({{-70, 30}, {-10, 30}}, twoWay());
  open();
  const Id large = drawCircle(Vec3(0), 25), small = drawCircle({12, 0, 0}, 5);
  EXPECT_EQ(picked(RuleTrigger::fields(), "subject", {0, 4, 0}).value(), block);
  EXPECT_EQ(picked(RuleTrigger::fields(), "zone", {0, 4, 0}).value(), large);
  EXPECT_EQ(picked(RuleTrigger::fields(), "zone", {12, 0, 0}).value(), small);
  EXPECT_THAT(errorOf(picked(RuleAction::fields(), "gate", {0, 4, 0})), HasSubstr("no gate there"));
  EXPECT_TRUE(level().entity(picked(RuleAction::fields(), "junction", {-40, 0, 30}).value())->get<JunctionSettings>());
}

TEST_F(MissionEditing, ARaceKeepsTheOrderOfTheSelectionAndARuleIsAboutIt) {
  const Id model = stage.addAsset(standInCar()), player = stage.addVehicle(model, Vec3(0));
  const Id rival = stage.addVehicle(model, {5, 0, 0});
  open();
  const Id first = drawCircle({0, 0, 30}, 8), second = drawCircle({30, 0, 30}, 8);
  document.select({second, rival, first, player});
  ASSERT_EQ(errorOf(makeRace(document)), "");
  EXPECT_THAT(selected().get<RaceSettings>()->checkpoints, testing::ElementsAre(second, first));
  EXPECT_THAT(selected().get<RaceSettings>()->rivals, testing::ElementsAre(rival));
  document.select({first});
  addRule(document);
  EXPECT_THAT(describeRule(level(), *selected().get<RuleSettings>()),
              testing::StartsWith("When the player enters Zone"));
  document.select({rival});
  ASSERT_EQ(errorOf(enlistSelection(document, true)), "");
  EXPECT_TRUE(areEnemies(teamOf(level(), rival), teamOf(level(), player)));
}

}  // namespace
}  // namespace grouser
