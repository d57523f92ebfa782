#include <QAction>
#include <QSlider>
#include <QTest>
#include <array>

#include "simcore/level/mission/rule_settings.h"
#include "simcore/sim/problems.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// Follows docs/tutorial.md step by step. `./dev pictures` keeps what it sees.
class GuiTutorial : public testing::Test {
 protected:
  void SetUp() override {
    user.window.resize(1280, 720);
    if (qEnvironmentVariableIsSet("GROUSER_PICTURES")) user.viewport().setQuality(Quality::High);
    QTest::qWait(200);
  }

  void digAValley() {
    user.press(Qt::Key_N, Qt::ControlModifier);
    user.turnWheel(-5);
    for (const int key : {Qt::Key_5, Qt::Key_BracketRight, Qt::Key_BracketRight}) user.press(key);
    for (int i = 0; i < 3; ++i)
      user.drag(user.pixelOf({0, 0, 150}), user.pixelOf({0, 0, 20}), Qt::LeftButton, Qt::ControlModifier);
    EXPECT_LT(user.level().terrain()->groundAt({0, 0, 60}).y, -6);
    user.takePicture("tutorial-valley");
  }

  void drawTheRoad() {
    user.press(Qt::Key_2);
    const std::array<Vec3, 5> points{{{60, 0, -35}, {45, 0, 55}, {-45, 0, 55}, {-60, 0, -35}, {0, 0, -62}}};
    for (const Vec3& point : points) user.clickAt(point);
    user.clickAt(points[0]);
    user.clickAt(points[1]);
    QTest::mouseClick(user.viewport().surface(), Qt::LeftButton, Qt::ShiftModifier, user.pixelOf(points[2]));
    user.press(Qt::Key_Up, Qt::ControlModifier);
    const Path& road = user.workspace().document().scene().roads().network.roads.at(0).centre;
    EXPECT_NEAR(road.at(road.nearest({0, 0, 60})).y, 1, 0.1);
    user.clickRow(user.outlinerRow("Level"));
    user.typeInto("traffic.cars", "8");
    user.press(Qt::Key_Return);
    user.takePicture("tutorial-road");
  }

  void buildTheVillage() {
    for (const Vec3& plot : {Vec3(42, 0, -22), Vec3(44, 0, 0), Vec3(40, 0, 24)}) user.dropAsset("House", plot);
    user.press(Qt::Key_E);
    const TransformGizmo gizmo = user.workspace().selectTool().gizmo().value();
    user.drag(user.pixelOf(gizmo.pointOn(1, 0.8)), user.pixelOf(gizmo.pointOn(1, 2.2)));
    for (const int key : {Qt::Key_W, Qt::Key_Escape, Qt::Key_6}) user.press(key);
    for (const double side : {-1, 1}) user.drag(user.pixelOf({side * 80, 0, 0}), user.pixelOf({side * 60, 0, 100}));
    EXPECT_GT(user.outlinerRow("Scattered: Tree")->childCount(), 10);
  }

  void layOutTheCourse() {
    user.dropAsset("Ramp", {-20, 0, -22});
    user.dropAsset("Pushable", {-20, 0, -4});
    user.dropAsset("Tank", {-20, 0, -40});
    user.takePicture("tutorial-village");
  }

  void makeAMission() {
    user.dropAsset("Enemy", {-20, 0, 22});
    const Id enemy = user.workspace().document().selection().at(0);
    user.press(Qt::Key_7);
    user.drag(user.pixelOf({-32, 0, -18}), user.pixelOf({28, 0, -8}));
    user.window.findChild<QAction*>("Add Rule")->trigger();
    user.choose("rule.do.0.kind", "win");
    user.click(user.shownWidget("add rule.if"));
    user.choose("rule.if.0.kind", "team gone");
    user.clickRow(user.outlinerRow("Level"));
    user.window.findChild<QAction*>("Add Rule")->trigger();
    user.choose("rule.do.0.kind", "objective");
    user.typeInto("rule.do.0.text", "Destroy the tank, then go home");
    user.press(Qt::Key_Return);
    user.click(user.shownWidget("pick rule.do.0.marker"));
    user.clickAt(user.level().world(enemy).position + upward);
    user.takePicture("tutorial-mission");
    EXPECT_THAT(findProblems(user.level(), user.workspace().document().models()), testing::IsEmpty());

    Simulation play(user.level(), user.workspace().document().models());
    for (int i = 0; i < 60 && play.mission().healthOf(enemy) > 0; ++i)
      drive(play, 0.5, {.aim = play.actor(enemy)->state.pose.position + upward * 1.8, .fire = i > 0});
    EXPECT_EQ(play.mission().verdict(), Verdict::None);
    drive(play, 8, {0.6});
    EXPECT_EQ(play.mission().verdict(), Verdict::Won);
    EXPECT_EQ(
        user.level().entity(user.workspace().document().selection().at(0))->get<RuleSettings>()->actions[0].marker,
        enemy);
  }

  const Frame& shown() { return *user.workspace().playMode().frame(); }

  User user;
};

TEST_F(GuiTutorial, AVillageWithABridgeTrafficAndATankCourse) {
  const Scratch scratch;
  digAValley();
  drawTheRoad();
  buildTheVillage();
  layOutTheCourse();
  EXPECT_THAT(findProblems(user.level(), user.workspace().document().models()), testing::IsEmpty());

  user.press(Qt::Key_F5);
  user.playFor(0.1);
  user.hold(Qt::Key_W, true);
  ASSERT_TRUE(User::waitFor([&] { return shown().player->pose.position.y > 0.8; }));
  const std::int64_t onRamp = shown().step;
  user.playFor(2);
  user.hold(Qt::Key_W, false);
  user.typeInto("tank.top_speed", "15");
  user.press(Qt::Key_Return);
  user.playFor(1);
  auto* slider = user.window.findChild<QSlider*>("timeline");
  user.click(slider, QPoint(static_cast<int>(onRamp * slider->width() / slider->maximum()), slider->height() / 2));
  ASSERT_TRUE(User::waitFor([&] { return std::abs(slider->value() - onRamp) < 30; }));
  QTest::qWait(300);
  EXPECT_NEAR(shown().step, onRamp, 30);
  user.takePicture("tutorial-play");
  const std::int64_t recorded = user.workspace().playMode().session()->progress().recorded;
  user.press(Qt::Key_F5);
  ASSERT_TRUE(User::waitFor([&] { return shown().step > recorded; }));
  EXPECT_EQ(user.workspace().playMode().session()->progress().divergence, std::nullopt);
  user.press(Qt::Key_Escape);
  user.willChooseFile(scratch / "village.grouser");
  user.press(Qt::Key_S, Qt::ControlModifier);
  EXPECT_THAT(scratch.read("village.grouser"), HasSubstr("\"top_speed\": 4.16"));
  makeAMission();
}

TEST_F(GuiTutorial, TheShowcasePlaysAndShowsItsRig) {
  user.window.resize(1500, 860);
  ASSERT_TRUE(user.window.dialogs().project.open("sample:showcase"));
  user.press(Qt::Key_4);
  EXPECT_EQ(user.workspace().toolKind(), ToolKind::Bind);
  user.takePicture("bind");
  user.press(Qt::Key_F5);
  user.playFor(0.1);
  user.hold(Qt::Key_W, true);
  ASSERT_TRUE(User::waitFor([&] { return shown().player->pose.position.z > -10; }));
  user.hold(Qt::Key_Q, true);
  user.playFor(0.8);
  user.press(Qt::Key_F6);
  user.takePicture("editor");
}

}  // namespace

}  // namespace grouser
