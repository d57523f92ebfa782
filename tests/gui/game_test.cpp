// Playing a mission: on the whole screen, and in the editor.
#include <QAction>
#include <QTest>
#include <QWindow>

#include "app/window/game_window.h"
#include "editor/panels/event_strip.h"
#include "importers/project/samples.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

TEST(GuiGame, ItShowsTheControlsThenPausesRestartsAndIsWon) {
  Project project = makeSample("checkpoint").value();
  ASSERT_EQ(errorOf(assignFields(project, {"Goal.position.z=16"})), "");
  GameWindow game(project.level, project.models(), "Trial run");
  game.resize(640, 400);
  game.show();
  game.viewport().takeFocus();
  const auto says = [&](const std::string& words) {
    return User::waitFor([&] {
      const std::optional<Frame> frame = game.picture();
      return frame && std::ranges::any_of(frame->captions, [&](const Caption& caption) {
               return caption.text.find(words) != std::string::npos;
             });
    });
  };
  QWindow* surface = game.viewport().surface();
  const auto place = [&] { return game.picture()->player->pose.position.z; };
  ASSERT_TRUE(says("Trial run") && says("E: fire") && says("Reach the goal"));
  QTest::qWait(200);
  EXPECT_EQ(game.picture()->step, 1);

  QTest::keyClick(surface, Qt::Key_Return);
  QTest::keyPress(surface, Qt::Key_W);
  ASSERT_TRUE(User::waitFor([&] { return place() > 1; }));
  QTest::keyRelease(surface, Qt::Key_W);
  QTest::keyClick(surface, Qt::Key_Escape);
  ASSERT_TRUE(says("Paused"));
  QTest::keyClick(surface, Qt::Key_R);
  ASSERT_TRUE(User::waitFor([&] { return place() < 0.5; }));
  QTest::keyPress(surface, Qt::Key_W);
  EXPECT_TRUE(says("You won") && says("play again"));
  QTest::keyClick(surface, Qt::Key_Escape);
  EXPECT_FALSE(game.isVisible());
}

TEST(GuiGame, InTheEditorOnlyAControlClickSelectsAndTheTimelineMarksEvents) {
  User user;
  ASSERT_TRUE(user.window.dialogs().project.open("sample:checkpoint"));
  user.workspace().document().select({});
  user.press(Qt::Key_F5);
  user.playFor(0.5);
  const Frame frame = *user.workspace().playMode().frame();
  const Vec2 pixel = frame.camera->project(upward * 1.5, user.viewport().pointerAt({}).screen).value();
  for (const Qt::KeyboardModifier held : {Qt::NoModifier, Qt::ControlModifier}) {
    QTest::mouseClick(user.viewport().surface(), Qt::LeftButton, held, QPointF(pixel.x, pixel.y).toPoint());
    EXPECT_EQ(user.workspace().document().selection().size(), held == Qt::ControlModifier ? 1 : 0);
  }
  const auto* strip = static_cast<EventStrip*>(user.window.findChild<QWidget*>("events"));
  EXPECT_TRUE(User::waitFor([&] { return strip->textAt(9).contains("objective: Reach the goal"); }));
}

}  // namespace
}  // namespace grouser
