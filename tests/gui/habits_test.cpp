// What a user of other editors reaches for.
#include <QAction>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QTest>
#include <QTextBrowser>

#include "editor/panels/assets_panel.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

TEST(GuiHabits, TheViewHasMostOfTheWindowAndAKeyGivesItMore) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  const auto share = [&] {
    QTest::qWait(200);
    return 1.0 * user.viewport().width() * user.viewport().height() / (user.window.width() * user.window.height());
  };
  const double usual = share();
  measured("the view's share of the window", usual);
  EXPECT_GT(usual, 0.5);
  user.press(Qt::Key_Space, Qt::ShiftModifier);
  EXPECT_GT(share(), 0.8);
  user.press(Qt::Key_Space, Qt::ShiftModifier);
  EXPECT_NEAR(share(), usual, 0.01);
}

TEST(GuiHabits, AssetsAreSearchedAndTheContextMenuDeletes) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  const auto* assets = user.window.findChild<AssetsPanel*>();
  user.window.findChild<QLineEdit*>("search assets")->setText("CYLI");
  QStringList shown;
  for (int i = 0; i < assets->count(); ++i) {
    if (!assets->item(i)->isHidden()) shown << assets->item(i)->text();
  }
  ASSERT_EQ(shown, QStringList{"Cylinder"});
  const std::size_t before = user.level().entities().size();
  user.dropAsset("Box", {8, 0, 0});
  user.workspace().document().select({});
  const QPoint box = user.pixelOf({8, 0.5, 0});
  user.drag(box, box, Qt::RightButton);
  ASSERT_TRUE(User::waitFor([&] { return user.window.findChild<QMenu*>("context") != nullptr; }));
  ASSERT_EQ(user.level().entities().size(), before + 1);
  auto* menu = user.window.findChild<QMenu*>("context");
  for (QAction* action : menu->actions()) {
    if (action->objectName() == "Delete") action->trigger();
  }
  menu->close();
  EXPECT_EQ(user.level().entities().size(), before);
}

TEST(GuiHabits, KeysGoBackToTheViewAfterEnter) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  user.dropAsset("Box", {8, 0, 0});
  user.typeInto("collider.mass", "55");
  user.press(Qt::Key_Return);
  QTest::qWait(100);
  user.press(Qt::Key_2);
  EXPECT_EQ(user.workspace().toolKind(), ToolKind::Road);
}

TEST(GuiHabits, HelpOpensTheManual) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  user.window.findChild<QAction*>("Tutorial")->trigger();
  const auto* page = user.window.findChild<QTextBrowser*>();
  ASSERT_NE(page, nullptr);
  EXPECT_THAT(page->toPlainText().toStdString(), HasSubstr("A village in ten minutes"));
}

}  // namespace
}  // namespace grouser
