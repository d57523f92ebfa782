#include "editor/document/recovery.h"

#include <QSignalSpy>
#include <QTest>

#include "editor/document/commands.h"
#include "editor/document/lost_files.h"
#include "editor/document/project_watcher.h"
#include "importers/project/project_file.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

using namespace std::chrono_literals;

class RecoveryTest : public EditorFixture {
 protected:
  void SetUp() override {
    stage.shapeGround(128, 2, [](double x, double) { return x / 10; });
    block = stage.addBlock(Vec3(0), Vec3(1));
    open();
  }
  void rename(Document& which, const std::string& name) const {
    EXPECT_TRUE(changeField(which, block, {"name"}, name));
  }
  static QDir root() { return qEnvironmentVariable("XDG_DATA_HOME") + "/grouser/recovery"; }
  /// What a crash at this moment would leave: the copy, with nobody holding its lock.
  static UnsavedWork crash() {
    QFile::remove(root().entryInfoList({"*.lock"}).at(0).filePath());
    return findUnsavedWork().at(0);
  }

  Scratch scratch;
  const std::string path = scratch / "p.grouser";
  Id block;
};

TEST_F(RecoveryTest, AnUntitledLevelIsCopiedWhileTheEditsGoOn) {
  const Recovery recovery(document, 100ms);
  const QSignalSpy written(&recovery, &Recovery::written);
  QTest::qWait(200);
  EXPECT_TRUE(root().isEmpty()) << "nothing is written for a level that was only opened";
  int edits = 0;
  ASSERT_TRUE(QTest::qWaitFor([&] { return rename(document, std::to_string(++edits)), written.size() > 1; }, 20000));
  rename(document, "Last");
  const qsizetype before = written.size();
  ASSERT_TRUE(QTest::qWaitFor([&] { return written.size() > before; }, 20000));
  EXPECT_THAT(findUnsavedWork(), testing::IsEmpty()) << "the work of a living window is not offered";
  const UnsavedWork work = crash();
  EXPECT_EQ(work.path, "");
  EXPECT_EQ(textOf(openProject(work.file()).value().level), textOf(level()));
}

TEST_F(RecoveryTest, RecoveredWorkIsUnsavedAndItsCopyLastsUntilItIsSaved) {
  ASSERT_TRUE(document.saveAs(path));
  const std::string saved = scratch.read("p.grouser");
  const Recovery recovery(document, 10ms);
  rename(document, "Kept");
  ASSERT_TRUE(QSignalSpy(&recovery, &Recovery::written).wait(20000));
  EXPECT_EQ(scratch.read("p.grouser"), saved);

  const UnsavedWork work = crash();
  Document next;
  Recovery nextRecovery(next);
  ASSERT_TRUE(nextRecovery.resume(work, openProject(work.file()).value()));
  EXPECT_EQ(next.path(), path);
  EXPECT_TRUE(next.isModified() && checkReadable(work.file()) && findUnsavedWork().empty());
  ASSERT_EQ(errorOf(next.saveAs(path)), "");
  EXPECT_EQ(openProject(path).value().level.entity(block)->name, "Kept");
  EXPECT_TRUE(root().isEmpty());
}

TEST_F(RecoveryTest, AnAutosaveThatFailsSaysSo) {
  const QByteArray usual = qgetenv("XDG_DATA_HOME");
  qputenv("XDG_DATA_HOME", scratch.write("file", "in the way").c_str());
  const Recovery recovery(document, 10ms);
  rename(document, "Kept");
  EXPECT_TRUE(QSignalSpy(&recovery, &Recovery::failed).wait(20000));
  qputenv("XDG_DATA_HOME", usual);
}

TEST_F(RecoveryTest, OneWindowDoesNotSaveOverAnotherUnasked) {
  ASSERT_TRUE(document.saveAs(path));
  Document other;
  other.open(openProject(path).value(), path);
  rename(other, "Theirs");
  ASSERT_TRUE(other.saveAs(path));
  rename(document, "Mine");
  EXPECT_TRUE(document.wouldOverwrite());
  EXPECT_THAT(errorOf(document.saveAs(path)), HasSubstr("another program or window"));
  EXPECT_THAT(scratch.read("p.grouser"), HasSubstr("Theirs"));
  ASSERT_TRUE(document.saveAs(path, true));
  EXPECT_TRUE(other.wouldOverwrite() && !document.wouldOverwrite());
}

TEST_F(RecoveryTest, AReloadIsOneUndoStepOfOnlyWhatDiffers) {
  ASSERT_TRUE(document.saveAs(path));
  const ProjectWatcher watcher(document);
  QObject::connect(&watcher, &ProjectWatcher::changed, &document, &Document::reload);
  const auto terrain = level().terrain();
  rename(document, "Mine");
  stage.addBlock({5, 0, 0}, Vec3(2));
  ASSERT_TRUE(saveProject(stage.level, path));
  ASSERT_TRUE(QTest::qWaitFor([&] { return !document.isModified(); }, 20000));
  EXPECT_EQ(textOf(level()), textOf(stage.level));
  EXPECT_EQ(level().terrain(), terrain);
  document.undo();
  EXPECT_EQ(level().entity(block)->name, "Mine");
  EXPECT_EQ(level().entities().size(), 1U);
}

TEST_F(RecoveryTest, AFileThatIsSpoiledOrRemovedLeavesTheLevelAsUnsavedWork) {
  ASSERT_TRUE(document.saveAs(path));
  const std::string saved = scratch.read("p.grouser");
  const ProjectWatcher watcher(document);
  QSignalSpy unreadable(&watcher, &ProjectWatcher::unreadable);
  scratch.write("p.grouser", saved.substr(0, 100));
  ASSERT_TRUE(unreadable.wait(20000));
  EXPECT_TRUE(document.isModified() && !document.hasEdits() && level().entity(block));
  scratch.write("p.grouser", saved);
  ASSERT_TRUE(QTest::qWaitFor([&] { return !document.isModified(); }, 20000));
  QFile::remove(toQt(path));
  ASSERT_TRUE(unreadable.wait(20000));
  EXPECT_TRUE(document.isModified());
  EXPECT_EQ(errorOf(document.saveAs(path)), "");
}

TEST_F(RecoveryTest, TerrainThatIsRemovedLeavesTheLevelAsUnsavedWork) {
  ASSERT_TRUE(document.saveAs(path));
  const ProjectWatcher watcher(document);
  QSignalSpy unreadable(&watcher, &ProjectWatcher::unreadable);
  ASSERT_FALSE(unreadable.wait(1500));
  ASSERT_TRUE(QDir(toQt(scratch / "p.terrain")).removeRecursively());
  ASSERT_TRUE(unreadable.wait(20000));
  EXPECT_TRUE(document.isModified());
  ASSERT_TRUE(document.saveAs(path));
  EXPECT_EQ(textOf(openProject(path).value().level), textOf(level()));
}

TEST_F(RecoveryTest, AModelThatMovesWhileItIsOpenCanBeLocated) {
  const std::string lost = scratch.copyTank("old/");
  document.reset(projectFromModel(lost).value());
  const Assets& assets = document.models().assets();
  EXPECT_THAT(lostFiles(level(), assets), testing::IsEmpty());
  ASSERT_TRUE(QDir().rename(toQt(scratch / "old"), toQt(scratch / "new")));
  EXPECT_THAT(lostFiles(level(), assets), testing::ElementsAre(lost));
  relink(document, findAgain(level(), assets, lost, scratch / "new/tank.fbx").value());
  EXPECT_THAT(lostFiles(level(), assets), testing::IsEmpty());
}

TEST_F(RecoveryTest, LocatingOneFileFindsThoseThatMovedWithItAndKeepsTheRig) {
  Project project = projectFromModel(scratch.copyTank("old/tank/")).value();
  EditBuilder edit(project.level, "Tune");
  const Id tank = project.level.assets().rbegin()->first;
  edit.editAsset(tank, [&](AssetEntry& asset) {
    asset.rig.scale = 2;
    asset.materials.push_back({.texture = scratch.copySample("old/skins/", "tree.png")});
  });
  project.level.apply(edit.finish());
  ASSERT_TRUE(saveProject(project.level, path));
  ASSERT_TRUE(QDir().rename(toQt(scratch / "old"), toQt(scratch / "new")));
  document.open(openProject(path).value(), path);
  const Assets& assets = document.models().assets();
  const std::string lost = scratch / "old/tank/tank.fbx";
  EXPECT_THAT(lostFiles(level(), assets), testing::ElementsAre(lost, scratch / "old/skins/tree.png"));

  EXPECT_THAT(errorOf(findAgain(level(), assets, lost, scratch.write("junk.fbx", "junk"))), HasSubstr("junk.fbx"));
  relink(document, findAgain(level(), assets, lost, scratch / "new/tank/tank.fbx").value());
  EXPECT_THAT(lostFiles(level(), assets), testing::IsEmpty());
  EXPECT_EQ(level().asset(tank)->rig.scale, 2);
  EXPECT_TRUE(document.models().find(level(), tank)->chassis.drivable());
  document.undo();
  EXPECT_EQ(level().asset(tank)->path, lost);
}

}  // namespace
}  // namespace grouser
