#include <QAction>
#include <QDialog>
#include <QImage>
#include <QTest>
#include <string>

#include "simcore/world/problems.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"
#include "tests/support/map_maker.h"

namespace grouser {

namespace {

TEST(GuiPlaces, AMapIsCroppedLaidOnAHeightmapExportedAndUndone) {
  const Scratch scratch;
  MapMaker map;
  map.cross();
  User user;
  const auto choose = [&](const char* action) { user.window.findChild<QAction*>(action)->trigger(); };
  const std::string before = textOf(user.level());
  user.willChooseFile(scratch.write("m.osm", map.xml()));
  user.willReply([](QWidget* dialog) {
    auto* preview = dialog->findChild<QWidget*>("preview");
    QTest::mousePress(preview, Qt::LeftButton, {}, {1, preview->height() / 4});
    QTest::mouseMove(preview, {preview->width() - 1, preview->height() * 3 / 4});
    QTest::mouseRelease(preview, Qt::LeftButton, {}, {preview->width() - 1, preview->height() * 3 / 4});
    qobject_cast<QDialog*>(dialog)->accept();
  });
  user.willAnswer(QMessageBox::Ok);
  choose("Import Map…");
  // All of one street, and half of the 320 m that the preview shows of the other.
  EXPECT_NEAR(countLevel(user.level()).roadKilometres, 0.46, 0.005);

  QImage grey(33, 33, QImage::Format_Grayscale8);
  grey.fill(51);
  grey.save(toQt(scratch / "h.png"));
  user.willChooseFile(scratch / "h.png");
  user.willReply([](QWidget* dialog) { qobject_cast<QDialog*>(dialog)->accept(); });
  choose("Import Heightmap…");
  EXPECT_NEAR(user.level().terrain()->groundAt(Vec3(0)).y, 20, 1e-3);

  user.willChooseFile(scratch / "lanes.json");
  choose("Lane Graph…");
  EXPECT_NEAR(Json::parse(scratch.read("lanes.json"))["lanes"][0]["points"][0][1].get<double>(), 20, 0.1);
  user.willChooseFile(scratch / "view.png");
  choose("Screenshot…");
  EXPECT_GT(QImage(toQt(scratch / "view.png")).width(), 300);
  EXPECT_TRUE(user.answeredAll());

  choose("Undo");
  choose("Undo");
  EXPECT_EQ(Json::parse(textOf(user.level()))["entities"], Json::parse(before)["entities"]);
  EXPECT_EQ(user.level().terrain()->groundAt(Vec3(0)).y, 0);
}

}  // namespace

}  // namespace grouser
