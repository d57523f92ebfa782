#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTest>

#include "editor/panels/problems_panel.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

TEST(GuiRoads, ACrossingIsDrawnWithTheMouseAndCarsTakeTurns) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  user.clickToolbar("Draw Road");
  user.viewport().setCamera({{0, 130, -80}, Vec3(0)});
  for (const Vec3& end : {Vec3(55, 0, 0), Vec3(0, 0, 50)}) {
    user.clickAt(-end);
    user.clickAt(end);
    user.press(Qt::Key_Return);
  }
  user.clickToolbar("Place Car");
  for (const Vec3& place : {Vec3(-20, 0, 1.7), Vec3(20, 0, -1.7), Vec3(-1.7, 0, -20), Vec3(1.7, 0, 20)})
    user.clickAt(place);
  user.clickToolbar("Select");
  user.clickAt({1, 0, 1});
  ASSERT_EQ(user.workspace().document().chosenJunction()->kind, JunctionKind::Stop);
  // All go left, so each crosses the path of two others.
  for (int from = 0; from < 4; ++from) {
    for (const int step : {1, 2}) {
      user.typeInto(QString("chosen.turn.%1.%2").arg(from).arg((from + step) % 4), "0");
      user.press(Qt::Key_Return);
    }
  }
  user.press(Qt::Key_F5);

  std::map<Id, int> stages;  // Stopped at the line, then in the middle.
  bool someoneGaveWay = false;
  double closest = infinity;
  ASSERT_TRUE(User::waitFor([&] {
    const auto frame = user.workspace().playMode().frame();
    if (!frame) return false;
    std::map<Id, Vec3> cars;
    for (const auto& [model, batch] : frame->batches) {
      for (const Instance* instance : batch->instances()) {
        if (model->chassis.drivable()) cars[instance->id] = instance->look.world.position;
      }
    }
    for (const DriverView& driver : frame->traffic->drivers) {
      int& stage = stages[driver.id];
      const double out = glm::length(cars[driver.id]);
      stage += std::array{driver.status == DriverStatus::Stop && out < 18, out < 8, false}[stage];
      someoneGaveWay = someoneGaveWay || (driver.hold.reason == Reason::GivingWay && driver.hold.blocker);
      for (const auto& [id, place] : cars)
        closest = std::min(closest, id == driver.id ? infinity : glm::distance(place, cars[driver.id]));
    }
    const auto isThrough = [](const auto& entry) { return entry.second >= 2; };
    return stages.size() == 4 && std::ranges::all_of(stages, isThrough);
  }));
  EXPECT_TRUE(someoneGaveWay);
  EXPECT_GT(closest, 3);
  EXPECT_GT(user.window.findChild<QLabel*>("chosen.throughput.0")->text().toInt(), 100);

  // It becomes lights while it runs, and they show.
  auto* kind = user.window.findChild<QComboBox*>("chosen.kind");
  QTest::keyClick(kind, Qt::Key_End);
  user.viewport().setCamera({{0, 14, -34}, Vec3(0)});
  user.playFor(0.5);
  const QImage picture = user.viewport().capture();
  std::set<QRgb> colours;
  for (int i = 0; i < picture.width() * picture.height(); ++i)
    colours.insert(picture.pixel(i % picture.width(), i / picture.width()) & 0xffffff);
  EXPECT_TRUE(colours.contains(0xff3226));
}

TEST(GuiRoads, AProblemShowsItsPlaceAndItsFixIsOneClick) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  user.clickToolbar("Draw Road");
  user.viewport().setCamera({{0, 130, -80}, Vec3(0)});
  for (const Vec3& point : {Vec3(-40, 0, 0), Vec3(40, 0, 0)}) user.clickAt(point);
  auto* panel = user.window.findChild<ProblemsPanel*>();
  ASSERT_TRUE(User::waitFor([&] { return panel->topLevelItemCount() == 2; }));
  user.click(user.shownWidget("show Problems"));
  user.clickRow(panel->topLevelItem(0));
  EXPECT_LT(glm::distance(user.viewport().camera().target, Vec3(-40, 0, 0)), 0.5);
  user.click(panel->itemWidget(panel->topLevelItem(0), 1));
  EXPECT_TRUE(User::waitFor([&] { return panel->topLevelItemCount() == 1; }));
  EXPECT_EQ(user.workspace().document().undoLabel(), "Keep it so");
}

}  // namespace
}  // namespace grouser
