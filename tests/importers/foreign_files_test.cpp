// Projects as other people, programs and systems leave them.

#include <QDirIterator>

#include <sys/stat.h>

#include "importers/project/input_csv.h"
#include "importers/project/pack.h"
#include "importers/project/project_file.h"
#include "importers/project/recording_file.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

const std::string triangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

std::string projectOf(const std::string& rest) { return R"({"format": "grouser", "version": 2, )" + rest + '}'; }
std::string projectNaming(const std::string& path) {
  return projectOf(R"("assets": [{"id": 10, "path": ")" + path + R"("}], "entities": [])");
}

std::string repeated(const std::string& item, std::size_t count, const std::string& between = ",") {
  std::string text = item;
  for (std::size_t i = 1; i < count; ++i) text += between + item;
  return text;
}

QStringList filesIn(const std::string& folder) {
  QStringList names;
  for (QDirIterator file(toQt(folder), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); file.hasNext();)
    names << file.nextFileInfo().fileName();
  names.sort();
  return names;
}

TEST(HandEditedProject, GivesTheSameLevelAsACleanOne) {
  const Scratch scratch;
  const auto opened = [&](const std::string& text) {
    const Result<Project> project = openProject(scratch.write("p.grouser", text));
    EXPECT_TRUE(!project || project->warnings.empty()) << text;
    return project ? textOf(project->level) : project.error();
  };
  const std::string clean = opened(projectOf(R"("settings": {"traffic": {"side": "left"}}, "prefabs": [{"id": 20,
      "collider": {}}], "entities": [{"name": "Стена, ]", "prefab": 20, "block": {"size": [1, 2, 3]}}])"));
  EXPECT_EQ(opened("\xef\xbb\xbf// It's \"mine\" [[\r\n"
                   R"({"Format": "Grouser", "VERSION": 2.0, "Settings": {"Traffic": {"Side": "LEFT",},},
      "Prefabs": [{"ID": 20, "Collider": {}}, /* , */ ],
      "Entities": [{"Name": "Стена, ]", "Prefab": 20.0, "Block": {"Size": [1, 2e0, 3,],}, // Last.
      },]})"),
            clean);
}

TEST(HandEditedProject, FindsAModelHoweverItsPathIsWritten) {
  const Scratch scratch;
  const std::string model = scratch.write("мои модели/tanks/boîte.obj", triangleObj);
  const auto open = [&](const std::string& path) {
    return openProject(scratch.write("p.grouser", projectNaming(path))).value();
  };
  for (const char* path :
       {R"(мои модели\\tanks\\boîte.obj)", "МОИ модели/Tanks/BOÎTE.OBJ", "мои модели/tanks/boi\u0302te.obj"}) {
    EXPECT_EQ(open(path).level.asset({10})->path, model) << path;
    EXPECT_THAT(open(path).warnings, testing::IsEmpty());
  }
  for (const char* path : {R"(C:\\Users\\me\\game\\мои модели\\tanks\\boîte.obj)", "/old/мои модели/tanks/boîte.obj"}) {
    EXPECT_TRUE(open(path).assets.model(model)) << path;
    EXPECT_THAT(open(path).warnings, testing::ElementsAre(HasSubstr(model + " is used")));
  }
}

TEST(HandEditedProject, IsRefusedWhereItCouldMeanTwoThings) {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("entities": [{}, {"collider": {"mass": 1, "mass": 2}}])", R"("mass" stands twice in entities[1].collider)"},
      {"\n\"entities\": [{\"collider\": {\"mass\": 1,5}}]", "line 2"},
      {"\n\n\"entities\": [{\"position\": [NaN, 0, 0]}]", "line 3: NaN and infinity"},
      {R"("entities": [{"position": [0,nan, 0]}])", "line 1: NaN and infinity"},
      {R"("entities": [{"position": [0, -Infinity, 0]}])", "line 1: NaN and infinity"},
      {"\n\"entities\": [{\"name\": \"Wall}]\n", "line 2: a quotation mark is not closed"},
      {"\n“entities”: []", "line 2: text must stand in straight quotation marks"},
      {"\n\"entities\":\u00a0[]", "line 2: a character outside quotation marks is not ASCII"},
      {"\n# none\n\"entities\": []", "line 2: a comment starts with //"},
      {"\n\"entities\": [{\"position\": [1e999, 0, 0]}]", "line 2"},
      {R"("entities": [,])", "line 1"},
      {R"("entities": [], "assets": [{"path": "models\car.fbx"}])", "line 1: text holds a tab or a single backslash"},
      {R"("entities": [], "assets": [{"path": "models\tank.fbx"}])", "with a single backslash"},
      {"\n\"entities\": [{\"name\": \"\xd1\xf2\xe5\xed\xe0\"}]", "line 2 is not UTF-8"},
      {"\n<<<<<<< HEAD\n\"entities\": []\n=======\n>>>>>>> other\n", "line 2 holds git's conflict markers"},
      {R"("entities": []})" + std::string(1, '\0'), "zero byte"},
      {R"("entities": [{"block": {"size": [1, 0, 1]}}])", "block.size must be from"},
      {R"("entities": [{"scale": [1, -1, 1]}])", "scale must be from"},
      {R"("entities": [{"id": 9007199254740991}])", "ids are so large"},
      {R"("entities": [], "settings": {"layers": [{"id": 1}, {"id": 1}]})", "settings.layers.1 uses the id 1"},
  };
  for (const auto& [rest, cause] : cases) {
    EXPECT_THAT(errorOf(openProject(scratch.write("p.grouser", projectOf(rest)))),
                testing::AllOf(HasSubstr(scratch / "p.grouser"), HasSubstr(cause)));
  }
}

TEST(HandEditedProject, IsRepairedWithAMessage) {
  const Scratch scratch;
  Project project = openProject(scratch.write("p.grouser", projectOf("\"entities\": [{\"name\": \"é\", " +
                                                                     std::string(R"("parent": 10, "road": {"waypoints":
      [{"id": 5}, {"id": 5, "position": [0, 0, 50]}]}}])"))))
                        .value();
  EXPECT_THAT(project.warnings, testing::ElementsAre(HasSubstr("Waypoints with the same id")));
  EXPECT_FALSE(project.level.entity({10})) << "it must not be given the id of its missing parent";
  const Problem dangling = findProblems(project.level, project.models()).at(0);
  EXPECT_THAT(dangling.message, HasSubstr("Its parent is 10"));
  EditBuilder edit(project.level, dangling.remedy);
  dangling.fix(edit);
  project.level.apply(edit.finish());
  EXPECT_FALSE(project.level.entities().begin()->second->parent);
}

TEST(Limits, AProjectPastOneIsRefusedByName) {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("entities": [)" + repeated("{}", 200001) + ']', "200,000 entities"},
      {R"("entities": [)" + repeated(R"({"character": {}})", 20001) + ']', "20,000 vehicles"},
      {R"("entities": [], "assets": [)" + repeated("{}", 5001) + ']', "5,000 assets"},
      {R"("entities": [], "settings": {"traffic": {"cars": 20001}})", "cars must be from 0 to 20000"},
      {R"("entities": [], "terrain": {"cells_x": 8193})", "cells_x must be from 1 to 8192"},
      {R"("entities": [{"scale": [99, 1, 1], "road": {"waypoints": [{}, {"position": [1e5, 0, 0]}]}}])", "3,000 km"},
      {R"("entities": [], "notes": )" + std::string(65, '['), "nested more than 64"},
  };
  for (const auto& [rest, cause] : cases)
    EXPECT_THAT(errorOf(openProject(scratch.write("p.grouser", projectOf(rest)))), HasSubstr(cause));
  for (const auto& [name, megabytes] : {std::pair("p.grouser", 128), {"m.fbx", 512}}) {
    ASSERT_TRUE(QFile::resize(toQt(scratch.write(name, "x")), (megabytes << 20) + 1));
    EXPECT_THAT(errorOf(openProject(scratch / name)), HasSubstr("more than " + std::to_string(megabytes) + " MB"));
  }
}

TEST(Limits, EachInstanceOfAMeshCountsTowardTheTriangles) {
  const Scratch scratch;
  scratch.write("t.bin", std::string(36000, '\0'));
  const auto withInstances = [&](int count) {
    std::string roots = "0";
    for (int i = 1; i < count; ++i) roots += ',' + std::to_string(i);
    return scratch.write("t.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [)" + roots +
                                       R"(]}], "nodes": [)" + repeated(R"({"mesh": 0})", count) + R"(],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3000, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 36000}], "buffers": [{"uri": "t.bin", "byteLength": 36000}]})");
  };
  EXPECT_EQ(errorOf(readModel(withInstances(5))), "");
  EXPECT_THAT(errorOf(readModel(withInstances(5001))), HasSubstr("5,000,000 triangles"));
}

TEST(SomeoneElsesFiles, APipeOrADeviceIsNeverOpenedAndNothingIsWritten) {
  const Scratch scratch;
  for (const char* name : {"pipe.grouser", "pipe.grouser-run", "pipe.fbx", "pipe.mtl", "pipe.png", "pipe.osm"})
    ASSERT_EQ(mkfifo((scratch / name).c_str(), 0600), 0);
  ASSERT_TRUE(QFile::link("/dev/zero", toQt(scratch / "zero.obj")));
  scratch.write("m.mtl", "newmtl a\nmap_Kd pipe.png\n");
  scratch.write("m.obj", "mtllib pipe.mtl\nmtllib m.mtl\nusemtl a\n" + triangleObj);
  scratch.write("tile.grouser", projectOf(R"("entities": [], "terrain": {"tiles": [{"file": "pipe.png"}]})"));
  scratch.write("p.grouser", projectOf(R"("entities": [], "assets": [{"path": "pipe.fbx"}, {"path": "zero.obj"},
      {"path": "m.obj", "materials": [{"texture": "/dev/zero"}]}])"));
  const QStringList before = filesIn(scratch / "");

  const auto refusesIt = HasSubstr("not an ordinary file");
  for (const char* name : {"pipe.grouser", "pipe.fbx", "zero.obj", "pipe.osm", "tile.grouser"})
    EXPECT_THAT(errorOf(openProject(scratch / name)), refusesIt);
  EXPECT_THAT(errorOf(openRecording(scratch / "pipe.grouser-run")), refusesIt);
  std::vector<std::string> messages;
  EXPECT_THAT(errorOf(readInputs("/dev/zero", messages)), refusesIt);
  const Project project = openProject(scratch / "p.grouser").value();
  for (const Problem& problem : findProblems(project.level, project.models())) messages.push_back(problem.message);
  EXPECT_THAT(messages, testing::Contains(refusesIt).Times(3));
  EXPECT_EQ(filesIn(scratch / ""), before);
}

TEST(SomeoneElsesFiles, PackingTakesOnlyModelsAndImages) {
  const Scratch scratch;
  const std::string secret = scratch.write("home/key", "newmtl or not, this is a secret\n");
  scratch.write("home/notes.obj", "# a secret\n");
  scratch.write("home/wallet.bin", "# a secret\n");
  scratch.write("p/good.mtl", "newmtl a\nmap_Kd ../home/key\n");
  for (const char* link : {"p/link.mtl", "p/link.png", "p/link.fbx"}) QFile::link(toQt(secret), toQt(scratch / link));
  scratch.write("p/m.obj",
                "mtllib good.mtl\nmtllib link.mtl\nmtllib ../home/key\nmtllib ../home/notes.obj\n"
                "mtllib ../home/wallet.bin\nusemtl a\n" +
                    triangleObj);
  const Project project = openProject(scratch.write("p/p.grouser", projectOf(R"("entities": [], "assets": [
      {"path": "m.obj", "materials": [{"texture": "link.png", "mask": "../home/key"}]}, {"path": "link.fbx"},
      {"path": "../home/key"}])")))
                              .value();
  EXPECT_THAT(packProject(project.level, project.assets, scratch / "out", "p").value(),
              testing::SizeIs(testing::Ge(8)));
  EXPECT_EQ(filesIn(scratch / "out"), (QStringList{"good.mtl", "m.obj", "p.grouser"}));
}

}  // namespace
}  // namespace grouser
