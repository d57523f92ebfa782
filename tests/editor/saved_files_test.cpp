// What a save does through links, after a rename, to comments and to old terrain tiles.

#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "importers/project/project_file.h"
#include "importers/project/rig_file.h"
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

class SavedFiles : public EditorFixture {
 protected:
  /// real/game/p.grouser, with terrain, and a model both in its folder and beside it.
  void SetUp() override {
    stage.shapeGround(128, 2, [](double x, double) { return x; });
    stage.change([&](EditBuilder& edit) {
      for (const char* model : {"real/game/models/a.obj", "real/shared/b.obj"})
        addAsset(edit, stage.assets, scratch.write(model, triangle)).value();
    });
    ASSERT_TRUE(saveProject(stage.level, path));
  }
  void link(const std::string& target, const std::string& name) const {
    ASSERT_TRUE(QFile::link(toQt(scratch / target), toQt(scratch / name)));
  }
  void openAs(const std::string& name) { document.open(openProject(scratch / name).value(), scratch / name); }
  void reshape(double height) {
    Stage changed{level()};
    changed.shapeGround(128, 2, [&](double, double) { return height; });
    document.apply(editBetween(level(), changed.level, "Reshape"));
  }
  std::vector<std::string> storedPaths(const std::string& name) const {
    std::vector<std::string> paths;
    const Json json = Json::parse(scratch.read(name));
    for (const Json& asset : json["assets"]) paths.push_back(asset["path"]);
    return paths;
  }
  qsizetype tileCount() const { return QDir(toQt(scratch / "real/game/p.terrain")).entryList({"*.tile"}).size(); }

  const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  Scratch scratch;
  const std::string path = scratch / "real/game/p.grouser";
};

TEST_F(SavedFiles, ThroughALinkToTheProjectOrItsFolderAreThoseOfASaveInPlace) {
  link("real/game/p.grouser", "short.grouser");
  link("real/game", "folder");
  double height = 0;
  for (const char* name : {"short.grouser", "folder/p.grouser", "folder/../game/p.grouser"}) {
    SCOPED_TRACE(name);
    openAs(name);
    for (const auto& [id, asset] : level().assets()) EXPECT_TRUE(document.models().assets().model(asset->path));
    reshape(++height);
    ASSERT_EQ(errorOf(document.saveAs(scratch / name)), "");
    EXPECT_THAT(storedPaths("real/game/p.grouser"), testing::ElementsAre("models/a.obj", "../shared/b.obj"));
    EXPECT_EQ(openProject(path).value().level.terrain()->groundAt(Vec3(0)).y, height);
    EXPECT_THAT(QDir(toQt(scratch / "")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                testing::ElementsAre("folder", "real", "short.grouser"));
  }
}

TEST_F(SavedFiles, NameAModelByTheWayThatSurvivesAMove) {
  scratch.write("real/game/c.obj", triangle);
  scratch.write("library/d.obj", triangle);
  link("real/game", "folder");
  link("library", "real/game/library");
  openAs("real/game/p.grouser");
  for (const char* model : {"folder/c.obj", "folder/library/d.obj"})
    importModel(document, loadModel(scratch / model).value(), Vec3(0));
  ASSERT_TRUE(document.saveAs(path));
  EXPECT_THAT(storedPaths("real/game/p.grouser"), testing::IsSupersetOf({"c.obj", "library/d.obj"}));
}

TEST_F(SavedFiles, ThatTheFirstReleaseWroteBesideALinkStillOpenThroughIt) {
  ASSERT_TRUE(saveProject(stage.level, scratch / "short.grouser"));
  ASSERT_TRUE(QFile::remove(toQt(path)) && QDir(toQt(scratch / "real/game/p.terrain")).removeRecursively());
  ASSERT_TRUE(QFile::rename(toQt(scratch / "short.grouser"), toQt(path)));
  link("real/game/p.grouser", "short.grouser");
  EXPECT_EQ(textOf(openProject(scratch / "short.grouser").value().level), textOf(stage.level));
}

TEST_F(SavedFiles, FollowAFolderThatWasRenamedWhileTheProjectWasOpen) {
  openAs("real/game/p.grouser");
  ASSERT_TRUE(changeField(document, level().assets().begin()->first, {"name"}, "Renamed"));
  ASSERT_TRUE(QDir().rename(toQt(scratch / "real"), toQt(scratch / "moved")));
  ASSERT_TRUE(document.saveAs(scratch / "elsewhere.grouser"));
  EXPECT_THAT(storedPaths("elsewhere.grouser"), testing::ElementsAre("moved/game/models/a.obj", "moved/shared/b.obj"));
  document.undo();
  ASSERT_TRUE(document.saveAs(scratch / "moved/game/p.grouser"));
  EXPECT_THAT(storedPaths("moved/game/p.grouser"), testing::ElementsAre("models/a.obj", "../shared/b.obj"));
}

TEST_F(SavedFiles, ThatHeldCommentsAreKeptAndNoBackupIsWrittenOver) {
  const std::string plain = scratch.read("real/game/p.grouser");
  for (const std::string number : {"1", "2"}) {
    const std::string commented = std::string("// Note ").append(number).append("\n").append(plain);
    scratch.write("real/game/p.grouser", commented);
    openAs("real/game/p.grouser");
    EXPECT_THAT(document.saveAs(path).value(), HasSubstr("p.grouser." + number + ".bak"));
    EXPECT_EQ(scratch.read("real/game/p.grouser." + number + ".bak"), commented);
  }
  ASSERT_TRUE(changeField(document, level().assets().begin()->first, {"name"}, "http://not /* a comment */"));
  for (int i = 0; i < 2; ++i) EXPECT_EQ(document.saveAs(path).value(), "");

  const std::string rig =
      scratch.write("a.grouser-rig", R"({"format": "grouser-rig", /* Mine. */ "version": 1, "rig": {}})");
  EXPECT_THAT(writeRigFile(readRigFile(rig).value(), rig).value(), HasSubstr("a.grouser-rig.1.bak"));
}

TEST_F(SavedFiles, KeepOnlyTheTilesThatTheProjectOrACopyNeeds) {
  openAs("real/game/p.grouser");
  const std::string notes = scratch.write("real/game/p.terrain/notes.txt", "mine");
  const std::array copies{"real/game/p.grouser.bak", "real/game/copy.grouser"};
  for (std::size_t i = 0; i < 5; ++i) {
    if (i < copies.size()) scratch.write(copies[i], scratch.read("real/game/p.grouser"));
    reshape(static_cast<double>(i + 1));
    ASSERT_TRUE(document.saveAs(path));
  }
  EXPECT_EQ(tileCount(), 3);
  for (const char* copy : copies) {
    EXPECT_EQ(errorOf(openProject(scratch / copy)), "");
    QFile::remove(toQt(scratch / copy));
  }
  while (!document.undoLabel().empty()) document.undo();
  ASSERT_TRUE(document.saveAs(path));
  EXPECT_EQ(tileCount(), 1);
  EXPECT_EQ(textOf(openProject(path).value().level), textOf(stage.level));
  EXPECT_TRUE(checkReadable(notes));
}

}  // namespace
}  // namespace grouser
