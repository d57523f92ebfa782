// Turns, turn lanes and added lanes, as a user edits them by clicks and commands.
#include "editor/document/junction_edits.h"
#include "editor/document/road_commands.h"
#include "editor/tools/road_tool.h"
#include "editor/tools/select_tool.h"
#include "simcore/level/roads/junction_rules.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

class TurnEditing : public EditorFixture {
 protected:
  void openCrossing() {
    stage.addRoad({{-200, 0}, {200, 0}}, twoWay(), "Minor");
    stage.addRoad({{0, -200}, {0, 200}}, twoWay(2), "Major");
    open();
    click(select, Vec3(0));
    ASSERT_TRUE(document.chosenJunction());
  }
  const RoadNetwork& network() const { return document.scene().roads().network; }
  const Junction& junction() const { return *document.chosenJunction(); }
  int arm(const Vec3& outward) const {
    const auto& arms = junction().arms;
    return static_cast<int>(
        std::ranges::max_element(arms, {}, [&](const Arm& own) { return glm::dot(own.outward(), outward); }) -
        arms.begin());
  }
  /// Of the approach that runs along +Z.
  int from() const { return arm(-forward); }
  std::vector<int> lanesTo(const Vec3& exit) const { return lanesOfTurn(network(), junction(), from(), arm(exit)); }

  /// Clicks a handle of that approach, and expects one undo step.
  void clickHandle(Tool& tool, TurnHandle::Kind kind, const Vec3& exit, int lane = 0) {
    const TurnHandles handles(document);
    const auto handle = std::ranges::find_if(handles.all(), [&](const TurnHandle& own) {
      return own.kind == kind && own.from == from() && own.lane == lane &&
             (kind == TurnHandle::ExtraLane ? signOf(own.side) == exit.x : own.to == arm(exit));
    });
    ASSERT_NE(handle, handles.all().end());
    const std::string before = textOf(level());
    click(tool, handle->point);
    const std::string after = textOf(level());
    EXPECT_NE(after, before);
    document.undo();
    EXPECT_EQ(textOf(level()), before);
    document.redo();
    EXPECT_EQ(textOf(level()), after);
    ASSERT_TRUE(document.chosenJunction());
  }

  SelectTool select{document};
  RoadTool draw{document};
};

TEST_F(TurnEditing, AClickBansATurnAndAnotherAllowsIt) {
  openCrossing();
  for (Tool* tool : std::array<Tool*, 2>{&select, &draw}) {
    for (const Vec3& exit : {leftward, forward, -leftward}) {
      clickHandle(*tool, TurnHandle::WholeTurn, exit);
      EXPECT_THAT(lanesTo(exit), testing::IsEmpty());
      EXPECT_EQ(junction().settings.turns.size(), 1U);
      clickHandle(*tool, TurnHandle::WholeTurn, exit);
      EXPECT_THAT(lanesTo(exit), testing::Not(testing::IsEmpty()));
      EXPECT_THAT(junction().settings.turns, testing::IsEmpty());
    }
  }
}

TEST_F(TurnEditing, FromFarOffAClickChangesNothing) {
  openCrossing();
  camera.eye *= 8;
  click(select, TurnHandles(document).all().at(0).point);
  EXPECT_EQ(document.undoLabel(), "");
}

TEST_F(TurnEditing, AClickChoosesATurnsLanesAndItsWeightAndLanesKeepEachOther) {
  openCrossing();
  const auto setWeight = [&](double weight) {
    changeChosenJunction(document, "Weight",
                         [&](JunctionEditor& editor) { editor.setWeight(from(), arm(forward), weight); });
  };
  setWeight(5);
  clickHandle(select, TurnHandle::LaneOfTurn, forward, 2);
  EXPECT_THAT(lanesTo(forward), testing::ElementsAre(1));
  EXPECT_EQ(turnWeight(network(), junction(), from(), arm(forward)), 5);
  setWeight(3);
  EXPECT_THAT(lanesTo(forward), testing::ElementsAre(1));
  clickHandle(select, TurnHandle::LaneOfTurn, forward, 1);
  EXPECT_EQ(turnWeight(network(), junction(), from(), arm(forward)), 0);
}

TEST_F(TurnEditing, AClickAddsATurnLaneAndOtherTurnsKeepTheirLanes) {
  openCrossing();
  clickHandle(select, TurnHandle::LaneOfTurn, forward, 2);
  clickHandle(select, TurnHandle::ExtraLane, -leftward);
  EXPECT_EQ(network().ways[junction().arms[from()].in].lanes, 3);
  EXPECT_THAT(lanesTo(-leftward), testing::ElementsAre(1));
  EXPECT_THAT(lanesTo(forward), testing::ElementsAre(2));
  clickHandle(select, TurnHandle::ExtraLane, leftward);
  EXPECT_THAT(lanesTo(leftward), testing::ElementsAre(4));
  clickHandle(select, TurnHandle::ExtraLane, -leftward);
  EXPECT_THAT(lanesTo(forward), testing::ElementsAre(1));

  const auto taper = std::ranges::find_if(network().junctions, [](const Junction& own) { return own.taperOf >= 0; });
  ASSERT_NE(taper, network().junctions.end());
  camera = {taper->centre + Vec3(0, 90, -70), taper->centre};
  click(select, taper->centre);
  EXPECT_FALSE(document.chosenJunction());
}

TEST_F(TurnEditing, LanesAreAddedAndDroppedFromAWaypointOn) {
  const Id first = stage.addRoad({{0, -200}, {0, 0}, {0, 200}}, twoWay());
  open();
  EXPECT_THAT(errorOf(changeLanesFromChosen(document, 1, false)), HasSubstr("Choose one waypoint"));
  click(draw, Vec3(0));
  const std::string before = textOf(level());
  EXPECT_THAT(errorOf(changeLanesFromChosen(document, -1, false)), HasSubstr("from 1 to"));
  ASSERT_EQ(errorOf(changeLanesFromChosen(document, 1, false)), "");
  const Id later = document.selection().at(0);
  const auto lanesOf = [&](Id id) {
    const RoadSettings& road = *level().entity(id)->get<RoadSettings>();
    return std::pair(road.lanes, road.backwardLanes());
  };
  EXPECT_EQ(lanesOf(first), std::pair(1, 1));
  EXPECT_EQ(lanesOf(later), std::pair(2, 1));
  click(draw, Vec3(0));
  draw.leave();
  ASSERT_EQ(errorOf(changeLanesFromChosen(document, 1, true)), "");
  ASSERT_EQ(errorOf(changeLanesFromChosen(document, -1, false)), "");
  EXPECT_EQ(lanesOf(later), std::pair(1, 2));
  EXPECT_EQ(network().roads.size(), 2U);
  for (int step = 0; step < 3; ++step) document.undo();
  EXPECT_EQ(textOf(level()), before);
}

}  // namespace
}  // namespace grouser
