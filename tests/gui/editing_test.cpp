#include <QApplication>
#include <QComboBox>
#include <QKeySequenceEdit>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>

#include "editor/panels/outliner.h"
#include "editor/panels/style.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

class GuiEditing : public testing::Test {
 protected:
  void SetUp() override {
    user.press(Qt::Key_N, Qt::ControlModifier);
    user.dropAsset("Box", {-8, 0, 0});
    box = selection().at(0);
    user.dropAsset("Wall", {8, 0, 3});
    wall = selection().at(0);
  }
  const std::vector<Id>& selection() { return user.workspace().document().selection(); }
  const Entity& entity(Id id) { return *user.level().entity(id); }

  User user;
  Id box;
  Id wall;
};

TEST_F(GuiEditing, ABoxSelectsAndTheInspectorTypesDragsAndResetsForAll) {
  const Vec3 before = entity(box).position;
  user.drag({5, 5}, user.viewport().rect().bottomRight() - QPoint(5, 5));
  ASSERT_EQ(selection().size(), 2);
  user.typeInto("position", "1,5");
  user.press(Qt::Key_Return);
  EXPECT_EQ(entity(box).position, Vec3(1.5, before.y, before.z));
  EXPECT_EQ(entity(wall).position.x, 1.5);

  const auto mass = [&](Id id) { return entity(id).get<ColliderSettings>()->mass; };
  auto* field = user.window.findChild<QWidget*>("collider.mass");
  const QPoint from = field->mapTo(&user.window, QPoint(20, 10));
  QTest::mousePress(user.window.windowHandle(), Qt::LeftButton, {}, from);
  for (const int pixels : {20, 40, 60}) QTest::mouseMove(user.window.windowHandle(), from + QPoint(pixels, 0));
  QTest::mouseRelease(user.window.windowHandle(), Qt::LeftButton, {}, from + QPoint(60, 0));
  EXPECT_GT(mass(wall), 0);
  EXPECT_EQ(mass(box), mass(wall));
  user.click(user.window.findChild<QWidget*>("reset collider.mass"));
  EXPECT_EQ(mass(wall), 0);
  for (int i = 0; i < 3; ++i) user.press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(entity(box).position, before);
}

TEST_F(GuiEditing, TheKeysChooseAGizmoWhoseRingTurns) {
  user.press(Qt::Key_E);
  user.press(Qt::Key_Y);
  const TransformGizmo gizmo = user.workspace().selectTool().gizmo().value();
  user.drag(user.pixelOf(gizmo.pointOn(1, 0.8)), user.pixelOf(gizmo.pointOn(1, 1.6)));
  EXPECT_EQ(entity(wall).rotation, Vec3(0, 45, 0));
  user.press(Qt::Key_C, Qt::ControlModifier);
  user.willAnswer(QMessageBox::Discard);
  user.press(Qt::Key_N, Qt::ControlModifier);
  user.press(Qt::Key_V, Qt::ControlModifier);
  ASSERT_EQ(user.level().entities().size(), 1);
  EXPECT_EQ(entity(selection().at(0)).rotation, Vec3(0, 45, 0));
}

TEST_F(GuiEditing, TheOutlinerRenamesHidesAndSearches) {
  user.clickRow(user.outlinerRow("Box"));
  user.press(Qt::Key_F2);
  for (const int key : {Qt::Key_H, Qt::Key_U, Qt::Key_T, Qt::Key_Return}) user.press(key);
  EXPECT_EQ(entity(box).name, "hut");
  auto* outliner = user.window.findChild<Outliner*>();
  user.click(outliner->viewport(), outliner->visualRect(outliner->indexFromItem(user.outlinerRow("Wall"), 1)).center());
  EXPECT_TRUE(entity(wall).hidden);
  EXPECT_FALSE(entity(box).hidden);
  user.typeInto("search", "hu");
  EXPECT_TRUE(user.outlinerRow("Wall")->isHidden());
  EXPECT_FALSE(user.outlinerRow("hut")->isHidden());
}

TEST_F(GuiEditing, ThePaletteRunsACommandAndAChangedShortcutIsRemembered) {
  const auto runCommand = [&](const QString& words) {
    user.willReply([words](QWidget* dialog) {
      QTest::keyClicks(dialog->findChild<QLineEdit*>(), words);
      QTest::keyClick(dialog->findChild<QLineEdit*>(), Qt::Key_Return);
    });
    user.press(Qt::Key_P, Qt::ControlModifier);
  };
  runCommand("light the");
  EXPECT_TRUE(isLightTheme());
  runCommand("light the");
  user.willReply([](QWidget* dialog) {
    auto* tree = dialog->findChild<QTreeWidget*>();
    tree->setCurrentItem(tree->findItems("Edit: Duplicate", {}).at(0));
    dialog->findChild<QKeySequenceEdit*>()->setKeySequence(Qt::Key_F3);
    dialog->close();
  });
  user.window.findChild<QAction*>("Shortcuts…")->trigger();
  user.press(Qt::Key_F3);
  EXPECT_EQ(user.level().entities().size(), 3);
  EXPECT_EQ(MainWindow().findChild<QAction*>("Duplicate")->shortcut(), Qt::Key_F3);
}

TEST_F(GuiEditing, TheStartPageOpensATemplateAndListsWhatWasSaved) {
  const Scratch scratch;
  user.willChooseFile(scratch / "yard.grouser");
  user.press(Qt::Key_S, Qt::ControlModifier);
  const auto choose = [&](const char* column, int row) {
    user.willReply([=, this](QWidget* dialog) {
      auto* list = dialog->findChild<QListWidget*>(column);
      user.click(list->viewport(), list->visualItemRect(list->item(row)).center());
    });
    user.window.findChild<QAction*>("Start Page")->trigger();
  };
  choose("New level", 2);
  EXPECT_GT(user.level().terrain()->bounds().high.y, 10);
  choose("Recent", 0);
  EXPECT_EQ(user.level().entities().size(), 2);
}

}  // namespace

}  // namespace grouser
