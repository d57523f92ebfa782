// An edit that would pass a limit is refused, and a save never is.

#include <QSignalSpy>

#include "editor/document/arrange.h"
#include "editor/document/commands.h"
#include "editor/tools/road_tool.h"
#include "importers/project/project_file.h"
#include "simcore/level/character_settings.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

class EditLimits : public EditorFixture {
 protected:
  void expectRefused(const std::function<void()>& attempt, const std::string& cause) {
    const Level before = level();
    const std::string undoBefore = document.undoLabel();
    const QSignalSpy refused(&document, &Document::refused);
    attempt();
    ASSERT_FALSE(refused.empty()) << cause;
    EXPECT_THAT(refused[0][0].toString().toStdString(), HasSubstr(cause));
    EXPECT_TRUE(editBetween(before, level(), "").empty());
    EXPECT_EQ(document.undoLabel(), undoBefore);
    for (const Id id : document.selection()) EXPECT_TRUE(level().entity(id));
    EXPECT_EQ(document.saveAs(scratch / "p.grouser").value(), "");
    EXPECT_EQ(errorOf(readProjectFile(scratch / "p.grouser")), "");
  }

  Scratch scratch;
};

TEST_F(EditLimits, OneCharacterTooManyIsRefusedUntilAnotherHasGone) {
  stage.change([](EditBuilder& edit) {
    Entity walker;
    walker.edit<CharacterSettings>();
    for (std::size_t i = 0; i < limits::vehicles; ++i) edit.put(walker);
  });
  open();
  document.select({level().entities().begin()->first});
  expectRefused([&] { duplicateSelection(document); }, "20,000 vehicles");
  document.select({level().entities().begin()->first});
  deleteSelection(document);
  document.select({level().entities().begin()->first});
  duplicateSelection(document);
  EXPECT_EQ(level().entities().size(), limits::vehicles);
}

TEST_F(EditLimits, ARoadIsMeasuredWithItsParentsScale) {
  const Id road = stage.addRoad({{0, 0}, {0, 4000}});
  open();
  document.select({road});
  groupSelection(document);
  expectRefused([&] { changeField(document, document.selection()[0], {"scale", "z"}, 1000); }, "3,000 km of road");
}

TEST_F(EditLimits, AValueOutOfRangeAndTooDeepAGroupAreRefused) {
  const Id block = stage.addBlock({1e7, 0, 0}, Vec3(1));
  open();
  document.select({block});
  expectRefused([&] { duplicateSelection(document); }, "position must be from");
  ASSERT_TRUE(changeField(document, block, {"position", "x"}, 0));
  document.select({block});
  for (std::size_t i = 0; i < limits::ancestors; ++i) groupSelection(document);
  expectRefused([&] { groupSelection(document); }, "256 parents");
}

TEST_F(EditLimits, TextThatWouldMakeTheFileTooLargeIsRefused) {
  stage.change([](EditBuilder& edit) { edit.put(Entity{.name = "A" + std::string(70 << 20, 'a')}); });
  open();
  document.select({level().entities().begin()->first});
  expectRefused([&] { duplicateSelection(document); }, "128 MB");
}

TEST_F(EditLimits, ALevelThatIsPastOneIsSavedAllTheSameWithTheLastVersionKept) {
  const std::string path = scratch / "p.grouser";
  ASSERT_TRUE(saveProject(stage.level, path));
  const std::string last = scratch.read("p.grouser");
  stage.addBlock({2e7, 0, 0}, Vec3(1));
  EXPECT_THAT(saveProject(stage.level, path).value().note,
              testing::AllOf(HasSubstr("position must be"), HasSubstr(".1.bak")));
  EXPECT_THAT(scratch.read("p.grouser"), HasSubstr("20000000"));
  EXPECT_EQ(scratch.read("p.grouser.1.bak"), last);
}

}  // namespace
}  // namespace grouser
