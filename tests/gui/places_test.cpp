#include <QAction>
#include <QDialog>
#include <QImage>
#include <QTest>
#include <algorithm>
#include <string>

#include "editor/panels/problems_panel.h"
#include "simcore/sim/problems.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"
#include "tests/support/map_maker.h"
#include "tests/support/opendrive_samples.h"
#include "tests/support/place_files.h"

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

TEST(GuiPlaces, AHeightmapInMetresNeedsNoAnswersAndAMapThenLandsOnIt) {
  const Scratch scratch;
  MapMaker map;
  map.cross();
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  const auto accept = [](QWidget* dialog) { qobject_cast<QDialog*>(dialog)->accept(); };
  // The crossing is at column 10 of 41.
  user.willChooseFile(scratch.write("land.asc", asciiGrid(41, 41, "xllcenter 9.995\nyllcenter 44.99\ncellsize 0.0005",
                                                          [](int column, int) { return 700 + column; })));
  user.willReply(accept);
  user.window.findChild<QAction*>("Import Heightmap…")->trigger();
  user.willChooseFile(scratch.write("m.osm.gz", compressed(map.xml(), "gz")));
  user.willReply(accept);
  user.willAnswer(QMessageBox::Ok);
  user.window.findChild<QAction*>("Import Map…")->trigger();
  EXPECT_TRUE(user.answeredAll());
  const RoadNetwork network = compileRoadNetwork(user.level());
  const auto crossing = std::ranges::find_if(network.junctions, &Junction::isCrossing);
  ASSERT_TRUE(crossing != network.junctions.end());
  EXPECT_LT(glm::distance(crossing->centre, Vec3(-78847 * 0.005, 710, 0)), 0.5);
}

TEST(GuiPlaces, OpenDriveIsDroppedExportedUndoneAndImportedFromTheMenu) {
  const Scratch scratch;
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  const auto choose = [&](const char* action) { user.window.findChild<QAction*>(action)->trigger(); };
  const std::size_t entities = user.level().entities().size();
  user.willAnswer(QMessageBox::Ok);
  user.dropFile(scratch.write("tee.xodr", xodrTee()), Vec3(0));
  ASSERT_TRUE(User::waitFor([&] { return user.answeredAll(); }));
  // Three roads of two lanes, and four turns.
  EXPECT_EQ(compileRoadNetwork(user.level()).lanes.size(), 10);
  user.willChooseFile(scratch / "out.xodr");
  choose("OpenDRIVE…");
  choose("Undo");
  EXPECT_EQ(user.level().entities().size(), entities);
  user.willChooseFile(scratch / "out.xodr");
  user.willAnswer(QMessageBox::Ok);
  choose("Import OpenDRIVE…");
  EXPECT_TRUE(user.answeredAll());
  EXPECT_EQ(compileRoadNetwork(user.level()).lanes.size(), 10);
}

TEST(GuiPlaces, ManyProblemsOfAKindShareAHeadingThatStaysOpenWhileTheyAreMended) {
  User user;
  user.press(Qt::Key_N, Qt::ControlModifier);
  EditBuilder edit(user.level(), "Add");
  for (int i = 0; i < 6; ++i) {
    Entity stray;
    stray.edit<JunctionSettings>();
    edit.put(stray);
  }
  user.workspace().document().apply(edit.finish());
  auto* panel = user.window.findChild<ProblemsPanel*>();
  const auto isHeadedWith = [&](const char* text) {
    return panel->topLevelItemCount() == 1 && panel->topLevelItem(0)->text(0) == text;
  };
  ASSERT_TRUE(User::waitFor([&] { return isHeadedWith("Settings with no junction: 6"); }));
  user.click(user.shownWidget("show Problems"));
  user.clickRow(panel->topLevelItem(0));
  user.click(panel->itemWidget(panel->topLevelItem(0)->child(0), 1));
  ASSERT_TRUE(User::waitFor([&] { return isHeadedWith("Settings with no junction: 5"); }));
  EXPECT_TRUE(panel->topLevelItem(0)->isExpanded());
}

}  // namespace

}  // namespace grouser
