#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "editor/tools/bind_tool.h"
#include "editor/tools/car_tool.h"
#include "editor/tools/navigation.h"
#include "editor/tools/select_tool.h"
#include "simcore/level/roads/segment.h"
#include "tests/editor/editor_fixture.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

using Tools = EditorFixture;

TEST_F(Tools, ADragFollowsTheGroundAndIsOneUndoStep) {
  stage.shapeGround(256, 2, [](double x, double) { return 0.25 * x; });
  const Id block = stage.addBlock(Vec3(0), Vec3(2));
  open();
  SelectTool tool(document);
  tool.press(over({0, 2, 0}));
  for (const double x : {4, 8, 12}) tool.move(over({x, 2 + 0.25 * x, 5}));
  tool.release();
  EXPECT_EQ(document.selection(), std::vector{block});
  EXPECT_LT(glm::distance(document.level().entity(block)->position, Vec3(12, 3, 5)), 0.01);
  document.undo();
  EXPECT_EQ(textOf(document.level()), textOf(stage.level));
  EXPECT_FALSE(document.isModified());
}

TEST_F(Tools, EscapeCancelsADragAndAClickMovesNothing) {
  stage.addBlock(Vec3(0), Vec3(2));
  open();
  SelectTool tool(document);
  tool.press(over({0, 2, 0}));
  tool.move(over({20, 2, 0}));
  tool.key(ToolKey::Escape);
  tool.release();
  tool.press(over({0, 2, 0}));
  tool.move(over({0.1, 2, 0}));
  tool.release();
  EXPECT_EQ(textOf(document.level()), textOf(stage.level));
  EXPECT_EQ(document.undoLabel(), "");
}

TEST_F(Tools, ACarIsPlacedInTheLaneFacingItsWay) {
  stage.addRoad({{20, 0}, {-20, 0}});
  open();
  CarTool tool(document);
  click(tool, {5, 0, 1.5});
  const Entity& car = *document.level().entity(document.selection().at(0));
  EXPECT_LT(glm::distance(car.position, Vec3(5, roadLift, 0)), 0.01);
  EXPECT_EQ(car.rotation, Vec3(0, -90, 0));
  EXPECT_TRUE(car.get<DriverSettings>());
}

TEST_F(Tools, BindingClicksThroughASkirtAndASecondClickUnbinds) {
  StandIn tank = standInTank();
  Model skirted = *tank.model;
  skirted.meshes.push_back(skirted.meshes[0]);
  for (Vertex& vertex : skirted.meshes.back().vertices)
    vertex.position = vertex.position * Vec3f(1.7F, 1, 1) - Vec3f(0, 0.2F, 0);
  const Id asset = stage.addAsset({std::make_shared<Model>(skirted), {}});
  open();
  document.select({asset});
  camera = {{12, 0.41, 0}, {0, 0.41, 0}};
  BindTool tool(document);
  tool.setSlot(RigSlot{RigSlot::RoadWheels, Side::Left});
  const Vec3 hub = tool.subject().world.apply({1.6, 0.41, 0});
  click(tool, hub);
  EXPECT_EQ(document.level().asset(asset)->rig.left.roadWheels.at(0).parts, Parts{"rowheel_04_left"});
  click(tool, hub);
  EXPECT_TRUE(document.level().asset(asset)->rig.left.roadWheels.empty());
}

TEST_F(Tools, ANewParentLeavesAnEntityWhereItIs) {
  const Id parent = stage.addVehicle(standInCar(), {10, 0, 5}, 70);
  const Id child = stage.addBlock({1, 2, 3}, Vec3(1));
  open();
  ASSERT_TRUE(changeField(document, child, {"parent"}, parent.value));
  EXPECT_LT(glm::distance(document.level().world(child).position, Vec3(1, 2, 3)), 0.002);
}

TEST_F(Tools, AFailedSaveLeavesTheDocumentAsItWas) {
  const Scratch scratch;
  open();
  placeItem(document, "ramp", Vec3(0));
  const std::string before = textOf(document.level());
  EXPECT_FALSE(document.saveAs(scratch / "no/such/folder.grouser"));
  EXPECT_EQ(textOf(document.level()), before);
  EXPECT_TRUE(document.isModified());
  EXPECT_EQ(document.undoLabel(), "Add ramp");
}

TEST_F(Tools, ASavedStateThatWasEditedAwayStaysModified) {
  const Scratch scratch;
  open();
  placeItem(document, "box", Vec3(0));
  ASSERT_TRUE(document.saveAs(scratch / "p.grouser"));
  document.undo();
  placeItem(document, "ramp", Vec3(0));
  EXPECT_TRUE(document.isModified());
}

TEST_F(Tools, ZoomAndPanKeepThePointUnderThePointer) {
  const Vec3 point(12, 0, 7);
  const Vec2 pixel = over(point).pixel;
  zoom(camera, point, 3);
  EXPECT_LT(glm::distance(over(point).pixel, pixel), 1e-6);
  const Vec3 target = camera.target;
  pan(camera, {40, -25}, {1280, 720});
  EXPECT_LT(glm::distance(over(target).pixel, Vec2(680, 335)), 1e-6);
  const double distance = glm::distance(camera.eye, camera.target);
  orbit(camera, {300, 5000});
  EXPECT_NEAR(glm::distance(camera.eye, camera.target), distance, 1e-9);
}

}  // namespace
}  // namespace grouser
