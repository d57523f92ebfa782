#include <vector>

#include "editor/document/arrange.h"
#include "editor/document/catalogue.h"
#include "editor/document/clipboard.h"
#include "editor/document/commands.h"
#include "editor/document/prefabs.h"
#include "editor/tools/select_tool.h"
#include "importers/project/project.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

class Arranging : public EditorFixture {
 protected:
  void SetUp() override {
    camera = {{25, 30, -35}, Vec3(0)};
    first = stage.addBlock(Vec3(0), Vec3(2));
    second = stage.addBlock({10, 0, 0}, Vec3(2));
    open();
    tool.setView(over(Vec3(0)));
  }
  Transform world(Id id) const { return level().world(id); }
  void dragHandle(int handle, const Vec3& by, bool control = false) {
    const Vec3 grip = tool.gizmo()->pointOn(handle);
    drag(tool, over(grip), over(grip + by, false, control));
  }

  SelectTool tool{document};
  Id first;
  Id second;
};

TEST_F(Arranging, AnArrowMovesAlongItsAxisInTheWorldOrLocallyAndSnaps) {
  document.select({first});
  dragHandle(0, {3.3, 0, 0});
  EXPECT_LT(glm::distance(world(first).position, Vec3(3.3, 0, 0)), 1e-3);
  dragHandle(1, {0, 1.8, 0}, true);
  EXPECT_LT(glm::distance(world(first).position, Vec3(3.3, 2, 0)), 1e-3);
  ASSERT_TRUE(changeField(document, first, {"rotation"}, {0.0, 90.0, 0.0}));
  tool.options.local = true;
  dragHandle(2, {4, 0, 0});
  EXPECT_LT(glm::distance(world(first).position, Vec3(7.3, 2, 0)), 1e-3);
  for (int i = 0; i < 4; ++i) document.undo();
  EXPECT_EQ(textOf(level()), textOf(stage.level));
}

TEST_F(Arranging, ARingTurnsTheSelectionAboutItsMiddleAndAHandleScales) {
  document.select({first, second});
  tool.options.mode = GizmoMode::Rotate;
  tool.options.snaps = true;
  drag(tool, over(tool.gizmo()->pointOn(1, 2.4)), over(tool.gizmo()->pointOn(1, 2.4 + glm::radians(86.0))));
  EXPECT_LT(glm::distance(world(first).position, Vec3(5, 0, 5)), 1e-3);
  EXPECT_LT(glm::distance(world(second).position, Vec3(5, 0, -5)), 1e-3);
  EXPECT_EQ(level().entity(first)->rotation, Vec3(0, 90, 0));

  document.select({first});
  tool.options = {{}, GizmoMode::Scale};
  dragHandle(1, tool.gizmo()->pointOn(1) - world(first).position);
  EXPECT_LT(glm::distance(level().entity(first)->scale, Vec3(1, 2, 1)), 1e-3);
}

TEST_F(Arranging, HoverBoxAndShiftSelectWhatIsNeitherHiddenNorLocked) {
  tool.move(over({10, 2, 0}));
  EXPECT_TRUE(tool.frame().outlines.contains(second));
  const auto box = [&] { drag(tool, {camera, {20, 20}}, {camera, {1260, 700}}); };
  box();
  EXPECT_THAT(document.selection(), UnorderedElementsAre(first, second));
  drag(tool, over({10, 2, 0}, true), over({10, 2, 0}, true));
  EXPECT_THAT(document.selection(), ElementsAre(first));
  for (bool Entity::*flag : {&Entity::hidden, &Entity::locked}) {
    setFlag(document, {first}, flag, true);
    box();
    EXPECT_THAT(document.selection(), ElementsAre(second));
    click(tool, {0, 2, 0});
    EXPECT_THAT(document.selection(), ElementsAre());
    clearFlags(document);
  }
}

TEST_F(Arranging, GroupingAndUngroupingLeaveThingsWhereTheyStand) {
  document.select({first, second});
  groupSelection(document);
  const Id group = document.selection().at(0);
  EXPECT_EQ(world(second).position, Vec3(10, 0, 0));
  reparent(document, {group}, first);
  EXPECT_FALSE(level().entity(group)->parent);
  ASSERT_TRUE(changeField(document, group, {"rotation"}, {0.0, 180.0, 0.0}));
  ungroupSelection(document);
  EXPECT_FALSE(level().entity(group));
  EXPECT_LT(glm::distance(level().entity(first)->position, Vec3(10, 0, 0)), 1e-6);
}

TEST_F(Arranging, InstancesFollowTheirPrefabAndKeepTheirOverrides) {
  document.select({first});
  makePrefab(document);
  const Id prefab = level().entity(first)->prefab;
  ASSERT_TRUE(placeItem(document, itemsOf(level()).back().key, {0, 0, 9}));
  const Id copy = document.selection().at(0);
  const auto size = [&](Id id) { return level().entity(id)->get<BlockSettings>()->size; };
  ASSERT_TRUE(changeField(document, copy, {"block", "size"}, {1.0, 1.0, 1.0}));
  ASSERT_TRUE(changeField(document, prefab, {"block", "size"}, {3.0, 3.0, 3.0}));
  ASSERT_TRUE(changeField(document, prefab, {"collider", "mass"}, 40.0));
  EXPECT_EQ(size(first), Vec3(3));
  EXPECT_EQ(size(copy), Vec3(1));
  EXPECT_EQ(level().entity(copy)->get<ColliderSettings>()->mass, 40);
  applyToPrefab(document);
  EXPECT_EQ(size(first), Vec3(1));
  document.undo();
  revertToPrefab(document);
  EXPECT_EQ(size(copy), Vec3(3));
}

TEST_F(Arranging, ACopyTakesItsModelAndPrefabToAnotherProjectOnce) {
  ASSERT_TRUE(placeItem(document, "builtin:house.fbx", {0, 0, 30}));
  makePrefab(document);
  const std::string text = copySelection(document);
  document.reset(emptyProject());
  const std::string empty = textOf(level());
  const std::size_t assets = level().assets().size();
  EXPECT_THAT(errorOf(paste(document, "{\"a\": 1}")), HasSubstr("no entities"));
  ASSERT_TRUE(paste(document, text));
  ASSERT_TRUE(paste(document, text, Vec3(20, 0, 0)));
  const Id id = document.selection().at(0);
  EXPECT_EQ(world(id).position, Vec3(20, 0, 0));
  EXPECT_TRUE(level().prefab(level().entity(id)->prefab));
  EXPECT_GT(document.scene().boundsOf(id).size().x, 5);
  EXPECT_EQ(std::tuple(level().entities().size(), level().assets().size() - assets, level().prefabs().size()),
            std::tuple(2, 1, 1));
  document.undo();
  document.undo();
  EXPECT_EQ(textOf(level()), empty);
}

TEST_F(Arranging, AChangeGoesToAllOrToNone) {
  ASSERT_TRUE(changeField(document, {first, second}, {"position", "1"}, 4.0));
  EXPECT_EQ(world(second).position, Vec3(10, 4, 0));
  EXPECT_FALSE(changeField(document, {first, second}, {"collider", "mass"}, -1.0));
  document.select({first, second});
  dropToGround(document);
  EXPECT_EQ(textOf(level()), textOf(stage.level));
}

}  // namespace

}  // namespace grouser
