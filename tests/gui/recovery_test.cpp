#include <QProcess>
#include <QPushButton>
#include <QTest>
#include <csignal>

#include "editor/document/commands.h"
#include "editor/panels/problems_panel.h"
#include "importers/project/project_file.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

class GuiRecovery : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(saveProject(projectFromModel(scratch.copyTank("models/")).value().level, path));
    ASSERT_TRUE(user.window.dialogs().project.open(path));
  }
  Document& document() { return user.workspace().document(); }
  std::string name() { return user.level().entity(user.level().settings().player)->name; }
  void rename(const std::string& to) {
    EXPECT_TRUE(changeField(document(), user.level().settings().player, {"name"}, to));
  }
  void renameOutside(const std::string& to) const {
    Project project = openProject(path).value();
    EXPECT_TRUE(assignFields(project, {"player.name=" + to}));
    saveProject(project.level, path).value();
  }

  Scratch scratch;
  const std::string path = scratch / "p.grouser";
  User user;
};

TEST_F(GuiRecovery, AChangedFileReloadsByItselfAndAsksWhenThereAreEdits) {
  renameOutside("First");
  ASSERT_TRUE(User::waitFor([&] { return name() == "First"; }));
  EXPECT_FALSE(user.window.isWindowModified());

  rename("Mine");
  user.willPress("Keep Mine");
  renameOutside("Second");
  ASSERT_TRUE(User::waitFor([&] { return user.answeredAll(); }));
  EXPECT_EQ(name(), "Mine");
  user.willPress("Cancel");
  user.press(Qt::Key_S, Qt::ControlModifier);
  EXPECT_THAT(scratch.read("p.grouser"), HasSubstr("Second"));
  EXPECT_TRUE(user.window.isWindowModified());
  user.willPress("Overwrite");
  user.press(Qt::Key_S, Qt::ControlModifier);
  EXPECT_THAT(scratch.read("p.grouser"), HasSubstr("Mine"));

  rename("Mine again");
  user.willPress("Reload");
  renameOutside("Third");
  ASSERT_TRUE(User::waitFor([&] { return name() == "Third"; }));
  user.press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_EQ(name(), "Mine again");
}

TEST_F(GuiRecovery, AProjectThatLostItsTerrainOpensAsACopyAndIsSavedUnderADottedName) {
  const Project town = openProject("sample:showcase").value();
  ASSERT_TRUE(saveProject(town.level, scratch / "h.grouser"));
  ASSERT_TRUE(QDir(toQt(scratch / "h.terrain")).removeRecursively());
  user.willPress("Open a Copy");
  ASSERT_TRUE(user.window.dialogs().project.open(scratch / "h.grouser"));
  EXPECT_EQ(document().path(), "");
  user.willChooseFile(scratch / "town.v1");
  user.press(Qt::Key_S, Qt::ControlModifier);
  EXPECT_EQ(openProject(scratch / "town.v1.grouser").value().level.entities().size(), town.level.entities().size());
}

TEST_F(GuiRecovery, AMissingModelIsLocatedFromProblemsAndThenDrives) {
  ASSERT_TRUE(QDir().rename(toQt(scratch / "models"), toQt(scratch / "moved")));
  user.willPress("Later");
  ASSERT_TRUE(user.window.dialogs().project.open(path));
  EXPECT_THAT(user.lastMessage, HasSubstr("tank.fbx: there is no such file"));
  auto* problems = user.window.findChild<ProblemsPanel*>();
  user.click(user.shownWidget("show Problems"));
  ASSERT_TRUE(User::waitFor([&] { return problems->findChild<QPushButton*>() != nullptr; }));
  user.willChooseFile(scratch / "moved/tank.fbx");
  user.click(problems->findChild<QPushButton*>());
  ASSERT_TRUE(User::waitFor([&] { return document().isModified(); }));
  user.press(Qt::Key_F5);
  user.hold(Qt::Key_W, true);
  user.playFor(2);
  EXPECT_GT(user.workspace().playMode().frame()->player->forwardSpeed(), 1);
}

TEST_F(GuiRecovery, AnEditorThatIsToldToEndWritesItsCopyFirst) {
  QProcess editor;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("XDG_CONFIG_HOME", toQt(scratch / "config"));
  editor.setProcessEnvironment(environment);
  editor.start(QCoreApplication::applicationDirPath() + "/grouser", {toQt(path), "--set", "player.name=Unsaved"});
  // It notes the project as a recent one just before it makes the edit.
  ASSERT_TRUE(User::waitFor([&] { return !QDir(toQt(scratch / "config/grouser")).isEmpty(QDir::Files); }));
  editor.terminate();
  ASSERT_TRUE(editor.waitForFinished());
  EXPECT_EQ(editor.exitCode(), SIGTERM);
  user.willPress("Recover");
  ASSERT_TRUE(user.window.dialogs().project.offerRecovery());
  EXPECT_EQ(name(), "Unsaved");
}

TEST_F(GuiRecovery, AnOldTakeStaysUntilItIsDiscarded) {
  Workspace& workspace = user.workspace();
  const auto place = [&] { return workspace.playMode().frame()->player->pose.position; };
  const auto scrubTo = [&](std::int64_t step) {
    ASSERT_TRUE(User::waitFor([&] { return workspace.playMode().frame() != nullptr; }));
    workspace.playMode().scrubTo(step);
    ASSERT_TRUE(User::waitFor([&] { return workspace.playMode().frame()->step == step; }));
  };
  const auto driveFor = [&](int key, double seconds) {
    user.press(Qt::Key_F5);
    user.hold(key, true);
    user.playFor(seconds);
    user.hold(key, false);
  };
  driveFor(Qt::Key_W, 2.2);
  scrubTo(120);
  const Vec3 first = place();
  scrubTo(10);
  driveFor(Qt::Key_S, 2.2);
  scrubTo(120);
  EXPECT_GT(glm::distance(place(), first), 1);
  ASSERT_EQ(workspace.playMode().takes().others().size(), 1U);

  user.window.findChild<QAction*>("Next Take")->trigger();
  scrubTo(120);
  EXPECT_LT(glm::distance(place(), first), 0.002);
  user.window.findChild<QAction*>("Discard Take")->trigger();
  scrubTo(120);
  EXPECT_GT(glm::distance(place(), first), 1);
  EXPECT_THAT(workspace.playMode().takes().others(), testing::IsEmpty());
}

TEST_F(GuiRecovery, TheKeysDriveByTheirPlaceOnACyrillicLayout) {
  constexpr quint32 placeOfW = 25;
  user.press(Qt::Key_F5);
  QKeyEvent press(QEvent::KeyPress, u'Ц', Qt::NoModifier, placeOfW, 0, 0, "ц");
  QCoreApplication::sendEvent(user.viewport().surface(), &press);
  user.playFor(2);
  EXPECT_GT(user.workspace().playMode().frame()->player->forwardSpeed(), 1);
}

TEST_F(GuiRecovery, AnEditorThatIsKilledLeavesItsWorkToTheNext) {
  QProcess editor;
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  environment.insert("XDG_CONFIG_HOME", toQt(scratch / "config"));
  editor.setProcessEnvironment(environment);
  editor.start(QCoreApplication::applicationDirPath() + "/grouser",
               {"builtin:car.fbx", "--set", "player.name=Unsaved"});
  const QDir root(qEnvironmentVariable("XDG_DATA_HOME") + "/grouser/recovery");
  ASSERT_TRUE(User::waitFor([&] {
    return QDir(root.path()).exists(QDir(root.path()).entryList({"*-*"}, QDir::Dirs).value(0) + "/level.grouser");
  }));
  EXPECT_FALSE(user.window.dialogs().project.offerRecovery()) << "it is still running";
  editor.kill();
  editor.waitForFinished();

  user.willPress("Later");
  EXPECT_FALSE(user.window.dialogs().project.offerRecovery());
  user.willPress("Recover");
  EXPECT_TRUE(user.window.dialogs().project.offerRecovery());
  EXPECT_THAT(user.lastMessage, HasSubstr("an untitled level"));
  EXPECT_EQ(name(), "Unsaved");
  EXPECT_TRUE(user.window.isWindowModified());
  user.willAnswer(QMessageBox::Discard);
  user.press(Qt::Key_N, Qt::ControlModifier);
  EXPECT_TRUE(QDir(root.path()).isEmpty());
}

}  // namespace
}  // namespace grouser
