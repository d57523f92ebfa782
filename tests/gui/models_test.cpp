#include <QAction>
#include <QApplication>
#include <QProgressDialog>
#include <QPushButton>
#include <QTest>
#include <string>
#include <utility>

#include "editor/document/commands.h"
#include "editor/export/obj_text.h"
#include "importers/project/rig_file.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"
#include "tests/support/vehicle_maker.h"

namespace grouser {
namespace {

TEST(GuiModels, AMergedNamelessTankIsDroppedDrivenFlippedAndItsRigLoadedBack) {
  const Scratch scratch;
  User user;
  const VehiclePlan plan{.merging = Merging::IntoHull,
                         .belt = Belt::Links,
                         .frame = {.forward = Axis::MinusY, .up = Axis::PlusZ},
                         .scale = 100};
  user.dropFile(scratch.write("v.obj", objText(buildVehicle(plan).model)), Vec3(0));
  ASSERT_TRUE(User::waitFor([&] { return static_cast<bool>(user.level().settings().player); }));
  user.press(Qt::Key_F5);
  user.hold(Qt::Key_W, true);
  EXPECT_TRUE(User::waitFor([&] {
    return user.workspace().playMode().frame() && user.workspace().playMode().frame()->player->forwardSpeed() > 3;
  }));
  user.hold(Qt::Key_W, false);
  user.press(Qt::Key_Escape);

  const auto forwardAxis = [&] { return user.level().asset(user.workspace().document().selectedAsset())->rig.forward; };
  user.willChooseFile(scratch / "mine.grouser-rig");
  user.window.findChild<QAction*>("Save Rig…")->trigger();
  user.window.findChild<QAction*>("Flip Forward")->trigger();
  EXPECT_EQ(forwardAxis(), Axis::PlusY);
  user.willChooseFile(scratch / "mine.grouser-rig");
  user.window.findChild<QAction*>("Load Rig…")->trigger();
  EXPECT_EQ(forwardAxis(), Axis::MinusY);
}

TEST(GuiModels, ASlowImportShowsProgressAndIsCancelled) {
  const Scratch scratch;
  std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  for (int i = 0; i < 3000000; ++i) text += "f 1 2 3\n";
  User user;
  const std::string before = textOf(user.level());
  bool cancelled = false;
  QTimer timer;
  QObject::connect(&timer, &QTimer::timeout, [&] {
    auto* dialog = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
    if (dialog && !std::exchange(cancelled, true)) dialog->findChild<QPushButton*>()->click();
  });
  timer.start(20);
  user.window.dialogs().imports.import(scratch.write("big.obj", text), Vec3(0));
  EXPECT_TRUE(cancelled);
  EXPECT_EQ(textOf(user.level()), before);
}

TEST(GuiModels, TilingOffsetCutOutAndOneSidedShowInThePicture) {
  const Scratch scratch;
  QImage halves(64, 64, QImage::Format_ARGB32);
  for (int i = 0; i < 64 * 64; ++i)
    halves.setPixel(i % 64, i / 64, i % 64 < 32 ? qRgba(255, 0, 0, 255) : qRgba(0, 0, 255, 0));
  halves.save(toQt(scratch / "halves.png"));
  User user;
  Document& document = user.workspace().document();
  user.window.dialogs().imports.import(
      scratch.write("wall.obj",
                    "v -2 0 0\nv 2 0 0\nv 2 4 0\nv -2 4 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"),
      Vec3(0));
  const auto change = [&](const std::string& key, const Json& value) {
    const int material = document.models().find(user.level(), document.selectedAsset())->model->meshes[0].material;
    ASSERT_EQ(errorOf(changeMaterial(document, document.selectedAsset(), material, key, value)), "");
  };
  // Red, blue or the sky, across the wall.
  const auto seenFrom = [&](double z) {
    user.viewport().setCamera({{0, 1, z}, {0, 2, 0}});
    const QImage picture = user.viewport().capture();
    std::string seen;
    for (const double x : {-1.5, -0.5, 0.5, 1.5}) {
      const QColor colour = picture.pixelColor(user.pixelOf({x, 3, 0}));
      seen += colour.green() > 90 ? '.' : colour.red() > colour.blue() ? 'R' : 'B';
    }
    return seen;
  };
  change("texture", scratch / "halves.png");
  EXPECT_EQ(seenFrom(9), "RR..");
  change("cut_out", false);
  change("tiling_u", 2);
  EXPECT_EQ(seenFrom(9), "RBRB");
  change("offset_u", 0.5);
  EXPECT_EQ(seenFrom(-9), "BRBR");
  change("two_sided", false);
  EXPECT_EQ(seenFrom(-9), "....");
  EXPECT_EQ(seenFrom(9), "BRBR");
}

}  // namespace
}  // namespace grouser
