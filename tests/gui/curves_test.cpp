#include <QPushButton>
#include <QTest>

#include "editor/panels/curve_editor.h"
#include "simcore/level/car_settings.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

TEST(GuiCurves, TheTorqueAndTyreCurvesAreDraggedDuringPlayAndUndoneInOneStep) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  user.dropAsset("Car", Vec3(0));
  const auto car = [&] { return *user.level().entity(user.level().settings().player)->get<CarSettings>(); };
  const auto dragHandle = [&](const QString& section, const QString& field, int handle, const QPoint& move) {
    const auto headings = user.window.findChildren<QPushButton*>();
    (*std::ranges::find(headings, "▸ " + section, &QPushButton::text))->click();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QTest::qWait(50);
    auto* editor = dynamic_cast<CurveEditor*>(user.window.findChild<QWidget*>("curve " + field));
    ASSERT_TRUE(editor && editor->isVisible());
    const QPoint from = editor->pixelOfHandle(handle).toPoint();
    QTest::mousePress(editor, Qt::LeftButton, {}, from);
    for (int i = 1; i <= 4; ++i) QTest::mouseMove(editor, from + move * i / 4);
    EXPECT_LT((editor->pixelOfHandle(handle) - (from + move)).manhattanLength(), 4) << "It stays under the mouse";
    QTest::mouseRelease(editor, Qt::LeftButton, {}, from + move);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  };
  user.press(Qt::Key_F5);
  user.playFor(0.3);
  dragHandle("Engine", "car.engine.torque_curve", 1, {0, 20});
  ASSERT_EQ(car().engine.torqueCurve.size(), 5U);
  EXPECT_LT(car().engine.torqueCurve[1].torque, 0.7);
  dragHandle("Tyres", "car.tyres", 0, {20, 15});
  EXPECT_GT(car().tyres.slipAngle, 13);
  EXPECT_THAT(car().tyres.peakGrip, testing::Optional(testing::Lt(0.85)));
  user.workspace().document().undo();
  EXPECT_FALSE(car().tyres.slipAngle);
  user.workspace().document().undo();
  EXPECT_TRUE(car().engine.torqueCurve.empty());
}

}  // namespace
}  // namespace grouser
