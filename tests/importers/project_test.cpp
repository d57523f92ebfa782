#include <numeric>

#include "importers/project/input_csv.h"
#include "importers/project/project_file.h"
#include "importers/project/samples.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/problems.h"
#include "tests/support/checks.h"
#include "tests/support/stage.h"

namespace grouser {
namespace {

TEST(Samples, EachHasNoProblemAndSavesAndOpensUnchanged) {
  const Scratch scratch;
  for (const SampleEntry& sample : samples()) {
    const Project project = makeSample(sample.name).value();
    for (const Problem& problem : findProblems(project.level, project.models())) ADD_FAILURE() << problem.message;
    ASSERT_EQ(errorOf(saveProject(project.level, scratch / "a.grouser")), "");
    EXPECT_EQ(textOf(openProject(scratch / "a.grouser").value().level), textOf(project.level));
  }
}

// The fixture stands for what users have saved. It is never written again.
TEST(ProjectFile, Version1OpensWhole) {
  const Project project = openProject(SOURCE_FOLDER "/tests/fixtures/version1.grouser").value();
  const Level& level = project.level;
  EXPECT_THAT(project.warnings, testing::IsEmpty());
  EXPECT_TRUE(findProblems(level, project.models()).empty());
  EXPECT_NEAR(level.terrain()->groundAt({10, 0, 0}).y, 0.5, 1e-6);
  EXPECT_EQ(level.entity(level.settings().player)->get<TankSettings>()->body.mass, 30000);
  EXPECT_EQ(level.entity({22})->get<BlockSettings>()->size, Vec3(1, 2, 3));
  EXPECT_EQ(level.entity({22})->get<TargetSettings>()->hitPoints, 3);
  EXPECT_EQ(level.nameOf(Target::Layer, blockLayer), "Blocks");
  EXPECT_FALSE(filterFor(level.settings(), cameraLayer).meets(filterFor(level.settings(), vehicleLayer)));
  Simulation simulation(level, project.models());
  drive(simulation, 4, {1});
  EXPECT_GT(simulation.player()->state.forwardSpeed(), 3);
  EXPECT_EQ(simulation.traffic()
                .network()
                .junctions.at(simulation.traffic().network().junctionAt({30, 1.5, 30}))
                .signals.phases.at(0)
                .green,
            15);
  EXPECT_GT(simulation.actors().back()->state.forwardSpeed(), 3);
}

TEST(ProjectFile, Version2OpensWhole) {
  const Project project = openProject(SOURCE_FOLDER "/tests/fixtures/version2.grouser").value();
  EXPECT_THAT(project.warnings, testing::IsEmpty());
  EXPECT_TRUE(findProblems(project.level, project.models()).empty());
  const auto car = project.models().find(project.level, project.level.assets().rbegin()->first);
  const int nose = car->model->find("body/nose");
  EXPECT_TRUE(car->model->hasMesh(nose));
  EXPECT_EQ(car->chassis.roles.at(nose).role, Role::Hidden);
  EXPECT_EQ(car->materials[0].tiling.x, 2);
  Simulation simulation(project.level, project.models());
  drive(simulation, 0.6, {1});
  EXPECT_NEAR(simulation.player()->state.forwardSpeed(), 1.2, 1e-6);
  EXPECT_EQ(frameOf(simulation).status.camera, CameraMode::Orbit);
  EXPECT_TRUE(frameOf(simulation).status.armed);
}

TEST(ProjectFile, AssetPathsAreRelativeSoAFolderCanMove) {
  const Scratch scratch;
  const Project project = projectFromModel(scratch.copyTank("old/models/")).value();
  ASSERT_EQ(errorOf(saveProject(project.level, scratch / "old/p.grouser")), "");
  EXPECT_THAT(scratch.read("old/p.grouser"), HasSubstr(R"("path": "models/tank.fbx")"));
  ASSERT_TRUE(QDir().rename(toQt(scratch / "old"), toQt(scratch / "new")));
  const Project moved = openProject(scratch / "new/p.grouser").value();
  EXPECT_TRUE(findProblems(moved.level, moved.models()).empty());
  ASSERT_EQ(errorOf(saveProject(moved.level, scratch / "up.grouser")), "");
  EXPECT_THAT(scratch.read("up.grouser"), HasSubstr(R"("path": "new/models/tank.fbx")"));
}

TEST(ProjectFile, AMissingModelIsAProblemAndKeepsItsRig) {
  const Scratch scratch;
  ASSERT_TRUE(saveProject(projectFromModel(scratch.copyTank()).value().level, scratch / "p.grouser"));
  const std::string saved = scratch.read("p.grouser");
  QFile::remove(toQt(scratch / "tank.fbx"));
  const Project project = openProject(scratch / "p.grouser").value();
  EXPECT_THAT(findProblems(project.level, project.models()).at(0).message,
              HasSubstr("tank.fbx: there is no such file"));
  ASSERT_TRUE(saveProject(project.level, scratch / "p.grouser"));
  EXPECT_EQ(scratch.read("p.grouser"), saved);
}

TEST(ProjectFile, ASaveThatFailsLeavesTheLastProject) {
  const Scratch scratch;
  Stage stage;
  ASSERT_TRUE(saveProject(stage.level, scratch / "p.grouser"));
  const std::string saved = scratch.read("p.grouser");
  scratch.write("p.terrain", "a file in the way of the folder");
  stage.shapeGround(128, 2, [](double x, double) { return x; });
  EXPECT_THAT(errorOf(saveProject(stage.level, scratch / "p.grouser")), HasSubstr("Cannot save"));
  EXPECT_EQ(scratch.read("p.grouser"), saved);
}

TEST(ProjectFile, TerrainIsFoundAfterARenameAndItsDamageIsNoticed) {
  const Scratch scratch;
  Stage stage;
  stage.shapeGround(256, 2, [](double x, double z) { return 50 + x / 10 + z / 20; });
  stage.addBlock(Vec3(0), Vec3(1));
  const std::string path = scratch / "r.grouser";
  ASSERT_TRUE(saveProject(stage.level, scratch / "p.grouser"));
  const std::string first = fileName(parseJson(scratch.read("p.grouser")).value()["terrain"]["tiles"][0]["file"]);
  ASSERT_TRUE(QDir().rename(toQt(scratch / "p.grouser"), toQt(path)));
  ASSERT_TRUE(QDir().rename(toQt(scratch / "p.terrain"), toQt(scratch / "r.terrain")));
  EXPECT_EQ(textOf(openProject(path).value().level), textOf(stage.level));
  EXPECT_THAT(openProject(path).value().warnings, testing::IsEmpty());

  std::string tile = scratch.read("r.terrain/" + first);
  tile[100] ^= 1;
  scratch.write("r.terrain/" + first, tile);
  EXPECT_THAT(openProject(path).value().warnings, testing::ElementsAre(HasSubstr(first + " is not as Grouser wrote")));

  scratch.write("r.terrain/" + first, tile.substr(0, 100));
  EXPECT_THAT(errorOf(openProject(path)), HasSubstr("cut short"));
  const Project rest = salvageProject(path).value();
  EXPECT_EQ(rest.fingerprint, "");
  EXPECT_EQ(rest.level.entities().size(), 1U);
  EXPECT_EQ(rest.level.terrain()->groundAt({-60, 0, -60}).y, 0);
  EXPECT_NEAR(rest.level.terrain()->groundAt({60, 0, 60}).y, 59, 1e-4);
}

TEST(ProjectFile, MovingOneWaypointChangesOneLine) {
  Stage stage;
  stage.addRoad({{0, 0}, {0, 10}, {5, 20}});
  const QStringList before = toQt(textOf(stage.level)).split('\n');
  stage.set("Road.road.waypoints.1.position=1.25,0,11");
  const QStringList after = toQt(textOf(stage.level)).split('\n');
  ASSERT_EQ(before.size(), after.size());
  EXPECT_EQ(std::inner_product(before.begin(), before.end(), after.begin(), 0, std::plus(), std::not_equal_to()), 1);
}

TEST(TextFiles, AreUtf8OrWhatTheirByteOrderMarkSays) {
  const Scratch scratch;
  using namespace std::string_literals;
  for (const std::string& bytes : {"a€\n"s,
                                   "\xef\xbb\xbf"
                                   "a€\r\n"s,
                                   "\xff\xfe"
                                   "a\0\xac\x20\n\0"s,
                                   "\xfe\xff\0a\x20\xac\0\r"s}) {
    EXPECT_EQ(readTextFile(scratch.write("t.txt", bytes)).value(), "a€\n");
  }
}

TEST(InputCsv, SpreadsheetFormsGiveTheSameInputs) {
  for (const char* text :
       {"t,throttle,steer\n0,0.5,0\n1.5,,-1\n", "Lap one\n\nT;Steer;Throttle;\n0;0;0,5;\n;;\n1,5;-1;0,5\n",
        "\"t\"\t\"throttle\"\t\"steer\"\n 0\t\"0,5\"\t0\n1.5\t.5\t-1",
        "sep=;\nt;steer;fire;throttle\n# \"A\";\"note\n0;0;FALSE;0,5\n1,500;-1\n"}) {
    std::vector<std::string> warnings;
    const std::vector<TimedEvent> events = parseInputs(text, warnings).value();
    ASSERT_EQ(events.size(), 2U) << text;
    EXPECT_EQ(events[1].step, 90);
    EXPECT_EQ(std::get<Input>(events[0].event), Input{0.5});
    EXPECT_EQ(std::get<Input>(events[1].event), (Input{0.5, -1}));
    EXPECT_TRUE(warnings.empty());
  }
}

TEST(InputCsv, PercentagesAreSharesAndAStrayByteInATitleOrACommentDoesNoHarm) {
  const Scratch scratch;
  std::vector<std::string> warnings;
  const auto events = readInputs(scratch.write("a.csv",
                                               "Pr\xfc"
                                               "fung \xe9\nt;throttle;steer\n# \xb0\n0;50%;-12,5 %\n"),
                                 warnings);
  ASSERT_EQ(errorOf(events), "");
  EXPECT_EQ(std::get<Input>(events->at(0).event), (Input{0.5, -0.125}));
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_THAT(errorOf(parseInputs("t,throttle\n0,150%\n", warnings)), HasSubstr("must be from -1 to 1"));
}

TEST(InputCsv, ARefusalNamesTheLineAndTheCause) {
  std::vector<std::string> warnings;
  EXPECT_THAT(errorOf(parseInputs("0,1\n", warnings)), HasSubstr("no header"));
  EXPECT_THAT(errorOf(parseInputs("t,throttle\n0,full\n", warnings)), HasSubstr("line 2: throttle is \"full\""));
  EXPECT_THAT(errorOf(parseInputs("t,throttle\n\n0,50\n", warnings)),
              HasSubstr("line 3: throttle is 50, but must be from -1 to 1"));
  EXPECT_THAT(errorOf(parseInputs("t,throttle\n2,1\n1,1\n", warnings)), HasSubstr("line 3"));
  EXPECT_THAT(errorOf(parseInputs("t,throttle\n0,0,5\n", warnings)), HasSubstr("decimal commas"));
  EXPECT_THAT(errorOf(parseInputs("t,throttle\n# a note\n#REF!,1\n", warnings)), HasSubstr("line 3: t is"));
  EXPECT_THAT(errorOf(parseInputs("t,steer,note\n0,0,\"a\n1,1,b\n", warnings)), HasSubstr("line 2: a quotation mark"));
  EXPECT_THAT(errorOf(parseInputs("t,steer\n0,0.5\n\"1,500\",1\n", warnings)), HasSubstr("line 3: 1,500 may hold"));
  EXPECT_THAT(errorOf(parseInputs("t;steer\n1.500;1\n2.000;0,5\n", warnings)), HasSubstr("thousands separator"));
  EXPECT_THAT(errorOf(parseInputs("t,steer" + std::string(1000001, '\n') + "0,0", warnings)),
              HasSubstr("1,000,000 lines"));
  warnings.clear();
  EXPECT_TRUE(parseInputs("t,steer,throtle\n0,0,1\n", warnings));
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("throtle")));
}

}  // namespace
}  // namespace grouser
