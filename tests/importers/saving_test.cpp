// A save is all or nothing. The saver is a forked process, so that it can be killed or have its rights taken.

#include <QElapsedTimer>
#include <csignal>

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "editor/document/document.h"
#include "importers/project/project_file.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

/// Every tile of its terrain, and its one block, tell its number.
Level numberedLevel(int number) {
  Stage stage;
  stage.shapeGround(256, 2, [&](double x, double z) { return number + (x + 3 * z) / 100; });
  stage.addBlock({number, 0, 0}, Vec3(1));
  return stage.level;
}

pid_t inChild(const std::function<bool()>& work) {
  const pid_t child = fork();
  if (child == 0) _exit(work() ? 0 : 1);
  return child;
}

bool succeeds(pid_t child) {
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

TEST(Saving, AKillAtAnyMomentLeavesTheLastProjectOrTheNextOneWhole) {
  const Scratch scratch;
  const std::string path = scratch / "p.grouser";
  Level last = numberedLevel(0);
  QElapsedTimer clock;
  clock.start();
  ASSERT_TRUE(succeeds(inChild([&] { return saveProject(last, path).has_value(); })));
  double microseconds = static_cast<double>(clock.nsecsElapsed()) / 1000;
  Random random(1);
  int kept = 0;
  constexpr int kills = 300;
  for (int number = 1; number <= kills; ++number) {
    const Level next = numberedLevel(number);
    const pid_t saver = inChild([&] { return saveProject(next, path).has_value(); });
    usleep(static_cast<useconds_t>(random.uniform(0, microseconds)));
    kill(saver, SIGKILL);
    waitpid(saver, nullptr, 0);
    const Result<Project> found = openProject(path);
    ASSERT_EQ(errorOf(found), "") << number;
    const bool isLast = textOf(found->level) == textOf(last);
    ASSERT_TRUE(isLast || textOf(found->level) == textOf(next)) << number;
    kept += isLast;
    // So that a quarter of the saves finish, however fast the machine is, and the kills cover the whole of one.
    microseconds *= isLast ? 1.02 : 0.94;
    last = found->level;
  }
  EXPECT_GT(kept, kills / 3);
  EXPECT_LT(kept, kills - kills / 20);
}

class FailingSave : public testing::Test {
 protected:
  void SetUp() override {
    document.reset({numberedLevel(1)});
    ASSERT_EQ(errorOf(document.saveAs(scratch / "p.grouser")), "");
  }

  /// After `hinder`, a save of `next` must say why it fails, leave the level changed, and leave the file as it was.
  void expectRefusal(const Level& next, const std::function<void()>& hinder, const std::string& cause) {
    const std::string before = textOf(openProject(document.path()).value().level);
    document.apply(editBetween(document.level(), next, "Change"));
    EXPECT_TRUE(succeeds(inChild([&] {
      hinder();
      const std::string message = errorOf(document.saveAs(document.path()));
      return message.starts_with("Cannot save " + document.path()) && message.find(cause) != std::string::npos &&
             document.isModified();
    })));
    EXPECT_EQ(textOf(openProject(document.path()).value().level), before);
    EXPECT_EQ(QDir(toQt(scratch / "")).entryList(QDir::Files | QDir::Hidden), QStringList{"p.grouser"});
  }

  Level withBlockMoved() const {
    Stage stage{document.level()};
    stage.set(std::to_string(stage.level.entities().begin()->first.value) + ".position.y=5");
    return stage.level;
  }

  Scratch scratch;
  Document document;
};

TEST_F(FailingSave, ForWantOfRoomLeavesTheLastProject) {
  for (const rlim_t room : {0, 100, 1500}) {
    const auto fill = [&] {
      signal(SIGXFSZ, SIG_IGN);
      const rlimit limit{room, room};
      setrlimit(RLIMIT_FSIZE, &limit);
    };
    expectRefusal(withBlockMoved(), fill, "too large");
    expectRefusal(numberedLevel(2), fill, "too large");
    document.undo();
  }
}

TEST_F(FailingSave, InAReadOnlyFolderLeavesTheLastProject) {
  for (const char* folder : {"", "p.terrain"}) chmod((scratch / folder).c_str(), 0555);
  const auto becomeNobody = [] {
    if (geteuid() == 0 && setuid(65534) != 0) _exit(1);
  };
  expectRefusal(withBlockMoved(), becomeNobody, "");
  expectRefusal(numberedLevel(2), becomeNobody, "Permission denied");
  for (const char* folder : {"", "p.terrain"}) chmod((scratch / folder).c_str(), 0755);
}

}  // namespace
}  // namespace grouser
