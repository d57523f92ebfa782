#include <QPushButton>
#include <QStatusBar>
#include <QTest>

#include "editor/document/commands.h"
#include "editor/panels/trial_dialog.h"
#include "simcore/level/tank_settings.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

class GuiWindow : public testing::Test {
 protected:
  void SetUp() override {
    user.press(Qt::Key_N, Qt::ControlModifier);
    user.dropFile(scratch.copyTank(), {6, 0, 4});
    ASSERT_TRUE(User::waitFor([&] { return static_cast<bool>(user.level().settings().player); }));
  }
  const Entity& tank() { return *user.level().entity(user.level().settings().player); }

  Scratch scratch;
  User user;
};

TEST_F(GuiWindow, ADroppedTankLandsUnderThePointerAndDragsWithUndo) {
  const Vec3 dropped = tank().position;
  EXPECT_LT(glm::distance(dropped, Vec3(6, 0, 4)), 0.3);
  const Vec3 grip = dropped + Vec3(0, 1.65, -2.5);
  user.drag(user.pixelOf(grip), user.pixelOf(grip + Vec3(2, 0, 1)));
  EXPECT_LT(glm::distance(tank().position, dropped + Vec3(2, 0, 1)), 0.1);
  user.press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(tank().position, dropped);
  user.press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
  EXPECT_NE(tank().position, dropped);
}

TEST_F(GuiWindow, TheViewOrbitsPansFliesAndFocuses) {
  const Camera start = user.viewport().camera();
  const Camera& camera = user.viewport().camera();
  user.drag({100, 100}, {300, 100}, Qt::LeftButton, Qt::AltModifier);
  EXPECT_EQ(camera.target, start.target);
  EXPECT_GT(glm::distance(camera.eye, start.eye), 5);
  user.drag({100, 100}, {300, 100}, Qt::MiddleButton);
  EXPECT_GT(glm::distance(camera.target, start.target), 1);

  const Camera panned = camera;
  QTest::mousePress(user.viewport().surface(), Qt::RightButton, {}, {100, 100});
  user.hold(Qt::Key_W, true);
  EXPECT_TRUE(
      User::waitFor([&] { return glm::dot(camera.eye - panned.eye, glm::normalize(panned.target - panned.eye)) > 2; }));
  user.hold(Qt::Key_W, false);
  QTest::mouseRelease(user.viewport().surface(), Qt::RightButton, {}, {100, 100});
  user.press(Qt::Key_F);
  EXPECT_LT(glm::distance(camera.target, start.target), 1e-9);
}

TEST_F(GuiWindow, AnEditDuringPlayActsAndIsKeptAndABadOneIsRefused) {
  const Vec3 placed = tank().position;
  user.press(Qt::Key_F5);
  user.playFor(0.1);
  user.typeInto("tank.top_speed", "-3");
  user.press(Qt::Key_Return);
  EXPECT_THAT(user.window.statusBar()->currentMessage().toStdString(), HasSubstr("must be from"));
  user.typeInto("tank.top_speed", "3.6");
  user.press(Qt::Key_Return);
  user.clickAt(placed + Vec3(4, 0, 4));
  user.hold(Qt::Key_W, true);
  user.playFor(2);
  EXPECT_NEAR(user.workspace().playMode().frame()->player->forwardSpeed(), 1, 0.05);
  user.press(Qt::Key_Escape);
  EXPECT_EQ(tank().get<TankSettings>()->topSpeed, 1);
  EXPECT_EQ(tank().position, placed);
}

TEST_F(GuiWindow, InAFieldUndoReachesTheLevelAndAnAmbiguousNumberIsRefused) {
  const auto mass = [&] { return tank().get<TankSettings>()->body.mass; };
  for (const char* typed : {"30,000", "25000"}) {
    EXPECT_FALSE(mass());
    user.typeInto("tank.body.mass", typed);
    user.press(Qt::Key_Return);
  }
  user.typeInto("tank.body.mass", "7");
  user.press(Qt::Key_Escape);
  user.press(Qt::Key_Return);
  EXPECT_EQ(mass(), 25000);
  user.press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_FALSE(mass());
}

TEST_F(GuiWindow, TheTurretFollowsTheMouseAndRRightsTheTank) {
  ASSERT_TRUE(changeField(user.workspace().document(), tank().id, {"rotation"}, {0.0, 0.0, 100.0}));
  user.press(Qt::Key_F5);
  user.playFor(1);
  EXPECT_LT(user.workspace().playMode().frame()->player->up().y, 0.5);
  user.press(Qt::Key_R);
  user.playFor(1);
  EXPECT_GT(user.workspace().playMode().frame()->player->up().y, 0.99);

  QTest::mouseMove(user.viewport().surface(), {10, user.viewport().height() / 3});
  EXPECT_TRUE(User::waitFor([&] {
    const Instance& shown = *user.workspace().playMode().frame()->batches.begin()->second->instances()[0];
    return shown.pose[shown.look.model->model->find("hull/turret")].motion[2].x > 0.4;
  }));
}

TEST_F(GuiWindow, TheTrialButtonShowsATableAndSavesAReport) {
  user.clickToolbar("Trial");
  auto* dialog = user.window.findChild<TrialDialog*>();
  ASSERT_TRUE(dialog);
  auto* table = dialog->findChild<QTreeWidget*>();
  ASSERT_TRUE(User::waitFor([&] { return table->isEnabled(); }));
  EXPECT_GT(table->findItems("Top speed", {}).at(0)->text(1).toDouble(), 50);
  user.willChooseFile(scratch / "report");
  for (QPushButton* button : dialog->findChildren<QPushButton*>()) {
    if (button->text().startsWith("Save")) user.click(button);
  }
  EXPECT_THAT(scratch.read("report.html"), HasSubstr("Widest trench"));
}

TEST_F(GuiWindow, UnsavedChangesAreAskedAboutAndABadFileLeavesThem) {
  const std::string before = textOf(user.level());
  user.willAnswer(QMessageBox::Cancel);
  EXPECT_FALSE(user.window.close());

  user.willChooseFile(scratch.write("bad.grouser", "{\"format\": \"grouser\",\n\"version\": }"));
  user.willAnswer(QMessageBox::Discard);
  user.willAnswer(QMessageBox::Ok);
  user.press(Qt::Key_O, Qt::ControlModifier);
  EXPECT_THAT(user.lastMessage, testing::AllOf(HasSubstr("bad.grouser"), HasSubstr("line 2")));
  EXPECT_EQ(textOf(user.level()), before);
  EXPECT_TRUE(user.window.isWindowModified());

  user.willAnswer(QMessageBox::Save);
  user.willChooseFile(scratch / "kept.grouser");
  EXPECT_TRUE(user.window.close());
  EXPECT_THAT(scratch.read("kept.grouser"), HasSubstr("tank.fbx"));
  EXPECT_TRUE(user.answeredAll());
}

}  // namespace
}  // namespace grouser
