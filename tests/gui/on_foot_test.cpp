#include <QAction>
#include <QComboBox>
#include <QTableWidget>
#include <QTest>

#include "editor/panels/controls_dialog.h"
#include "editor/panels/layers_dialog.h"
#include "editor/panels/rig_panel.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

void clickCell(User& user, QTableWidget* table, int row, int column) {
  user.click(table->viewport(), table->visualItemRect(table->item(row, column)).topLeft() + QPoint(10, 12));
}

TEST(GuiOnFoot, APersonIsAddedWalksToATankGetsInAndDrivesItByAReboundKey) {
  User user;
  user.window.findChild<QAction*>("Tank")->trigger();
  const Id tank = user.level().settings().player;
  user.window.dialogs().imports.import("builtin:person.fbx", user.level().entity(tank)->position - forward * 8.0);
  const auto frame = [&] { return user.workspace().playMode().frame(); };

  ControlsDialog dialog(user.window, user.workspace().playMode().bindings());
  dialog.show();
  dialog.activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(&dialog));
  auto* table = dialog.findChild<QTableWidget*>();
  for (const auto key : {Qt::Key_F, Qt::Key_Control, Qt::Key_Y}) {  // The first two are the editor's, and are refused.
    EXPECT_EQ(dialog.bindings()[Command::Forward].keys[0], Qt::Key_W);
    clickCell(user, table, 0, 0);
    QTest::keyClick(table, key);
  }
  clickCell(user, table, 10, 1);
  clickCell(user, table, 10, 1);
  EXPECT_EQ(table->item(10, 1)->text(), "Left click");
  dialog.hide();
  user.workspace().playMode().setBindings(dialog.bindings());

  user.press(Qt::Key_F5);
  user.playFor(0.1);
  user.hold(Qt::Key_Y, true);
  ASSERT_TRUE(User::waitFor([&] { return frame()->status.beside.has_value(); }));
  user.press(Qt::Key_G);
  EXPECT_TRUE(User::waitFor([&] { return frame()->player->id == tank && frame()->player->forwardSpeed() > 2; }));
  user.hold(Qt::Key_Y, false);
  user.press(Qt::Key_G);
  EXPECT_TRUE(User::waitFor([&] { return frame()->player->kind == BodyKind::Character; }));
  user.press(Qt::Key_Tab);
  user.press(Qt::Key_C);
  EXPECT_TRUE(
      User::waitFor([&] { return frame()->player->id == tank && frame()->status.camera == CameraMode::Orbit; }));
  const auto bearing = [&] { return headingOf(frame()->camera->target - frame()->camera->eye); };
  const double before = bearing();
  user.drag({200, 200}, {300, 200}, Qt::RightButton);
  EXPECT_TRUE(User::waitFor([&] { return std::abs(bearing() - before + 0.5) < 0.01; }));
}

TEST(GuiOnFoot, ClipsAndArmBonesAreAssignedInTheRigPanelAndLayersInTheirMatrix) {
  User user;
  user.window.findChild<QAction*>("Person")->trigger();
  const auto rig = [&] { return user.level().asset(user.workspace().document().selectedAsset())->rig; };
  const Rig guessed = rig();
  user.press(Qt::Key_4);
  auto* panel = user.window.findChild<RigPanel*>();
  QTest::keyClick(panel->findChild<QComboBox*>("run"), Qt::Key_Home);
  EXPECT_EQ(rig().clips.run, "");
  user.clickRow(panel->rowOf({RigSlot::Hand, Side::Left}));
  user.workspace().sendKey(ToolKey::Delete);
  EXPECT_EQ(rig().left.hand, "");
  const Appearance look = user.workspace().bindTool().subject();
  const Model& model = *look.model->model;
  user.clickAt(
      look.world.apply(transformPoint(look.model->chassis.fromModel, model.origin(model.find(guessed.left.hand)))));
  EXPECT_EQ(rig().left.hand, guessed.left.hand);

  user.window.findChild<QAction*>("Collision Layers…")->trigger();
  auto* table = user.window.findChild<LayersDialog*>()->findChild<QTableWidget*>();
  clickCell(user, table, 5, 2);
  EXPECT_THAT(user.level().settings().layers[5].ignores, testing::ElementsAre(sceneryLayer));
  EXPECT_EQ(table->item(1, 6)->checkState(), Qt::Unchecked);
}

}  // namespace
}  // namespace grouser
