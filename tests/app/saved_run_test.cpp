// A saved run holds what happened, and so stays the same when the physics changes.

#include "importers/project/project_file.h"
#include "importers/project/recording_file.h"
#include "importers/project/rig_file.h"
#include "simcore/core/text.h"
#include "simcore/level/tank_settings.h"
#include "simcore/sim/problems.h"
#include "simcore/sim/recording/run.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"

namespace grouser {
namespace {

class SavedRun : public testing::Test {
 protected:
  void SetUp() override {
    scratch.write("in.csv", "t,throttle,steer,fire,aim_x,aim_z\n0,1,0,0,50,50\n3,1,0.6,1\n7,0.5,-1,0\n");
    first = grouser("run sample:showcase --seconds 12 --input in.csv --record a.grouser-run --trace a.csv --json");
    ASSERT_EQ(first.status, 0) << first.err;
  }
  Outcome grouser(const std::string& arguments) const { return shell(scratch / "", "grouser " + arguments); }
  /// The same run as if the physics had changed: b.grouser-run, on ground of a third of the grip.
  void makeSlippery() const {
    Json json = Json::parse(scratch.read("a.grouser-run"));
    for (Json& material : json["level"]["settings"]["ground_materials"])
      material["grip"] = material["grip"].get<double>() / 3;
    scratch.write("b.grouser-run", json.dump());
  }
  std::vector<std::vector<std::string>> rowsOf(const std::string& name) const {
    std::vector<std::vector<std::string>> rows;
    for (const std::string& line : split(trimmed(scratch.read(name)), '\n')) rows.push_back(split(line, ','));
    return rows;
  }

  Scratch scratch;
  Outcome first;
};

TEST_F(SavedRun, IsCutShortWhenItIsRecordedAgainForFewerSeconds) {
  ASSERT_EQ(grouser("run a.grouser-run --seconds 5 --record b.grouser-run --trace a.csv").err, "");
  const Outcome replay = grouser("run b.grouser-run --trace b.csv --json");
  EXPECT_EQ(replay.err, "");
  EXPECT_EQ(replay.json()["steps"], 300);
  EXPECT_TRUE(scratch.read("a.csv") == scratch.read("b.csv"));
}

TEST_F(SavedRun, NamesAModelThatIsMissingAndSaysThatTheSimulationDiffers) {
  const std::string model = scratch.copyTank("models/");
  ASSERT_EQ(grouser("run " + model + " --seconds 1 --record b.grouser-run").status, 0);
  const Outcome replay = shell(scratch / "", "rm -r models && grouser run b.grouser-run --seconds 0.5 --json");
  EXPECT_THAT(replay.err, HasSubstr("The run needs models/"));
  EXPECT_EQ(replay.json()["diverged_at"], 0.5);
}

TEST_F(SavedRun, GivesTheRecordedTraceAndSummaryWhenEveryGroundsGripHasChanged) {
  makeSlippery();
  const Outcome replay = grouser("run b.grouser-run --trace b.csv --json");
  EXPECT_EQ(replay.err, "");
  EXPECT_EQ(replay.json(), first.json());
  EXPECT_GT(first.json()["fired"], 0);
  const auto simulated = rowsOf("a.csv");
  const auto played = rowsOf("b.csv");
  ASSERT_EQ(played.size(), simulated.size());
  // The tolerances that docs/project-format.md states, and the trace's own rounding.
  constexpr std::array within{5e-4, 5e-4, 5e-4, 2e-4, 2e-4, 2e-4, 2e-4, 5e-3, 5e-3, 5e-3};
  for (std::size_t row = 1; row < played.size(); ++row) {
    ASSERT_TRUE(std::equal(played[row].begin(), played[row].begin() + 4, simulated[row].begin())) << row;
    for (std::size_t i = 0; i < within.size(); ++i)
      ASSERT_NEAR(*parseNumber(played[row][4 + i]), *parseNumber(simulated[row][4 + i]), within[i] + 1e-6) << row;
  }
  const std::size_t motion = Json::parse(scratch.read("a.grouser-run"))["snapshots"].dump().size();
  EXPECT_LT(motion, scratch.read("a.csv").size() / 10);
  measured("kB of motion for each body and minute",
           static_cast<double>(motion) / 1000 * 5 / first.json()["bodies"].get<double>());
  EXPECT_EQ(grouser("run a.grouser-run --seed 4").status, 2);
}

TEST_F(SavedRun, ExportsTheSameAnimationWhenTheGripHasChanged) {
  makeSlippery();
  ASSERT_EQ(grouser("export a.grouser-run --seconds 4 -o a.glb").status +
                grouser("export b.grouser-run --seconds 4 -o b.glb").status,
            0);
  const auto buffer = [&](const char* name) {
    return scratch.read(name).substr(scratch.read(name).find(std::string("BIN\0", 4)));
  };
  EXPECT_TRUE(buffer("a.glb") == buffer("b.glb"));
}

TEST_F(SavedRun, GoesOnPastItsEndFromWhereItWasRecorded) {
  const Json longer = grouser("run sample:showcase --seconds 13 --input in.csv --json").json();
  EXPECT_EQ(grouser("run a.grouser-run --seconds 13 --json").json(), longer);

  makeSlippery();
  const OpenedRecording opened = openRecording(scratch / "b.grouser-run").value();
  grouser::Run run(opened.recording, ModelLibrary(opened.assets));
  run.seek(600);
  const Snapshot shown = run.snapshot();
  run.catchUp();
  ASSERT_THAT(run.divergence(), testing::Optional(60)) << "the test needs the physics to differ";
  run.submit(Input{1});
  run.step();
  for (const ActorSnapshot& before : shown.actors) {
    const Vec3 expected = before.pose.position + before.velocity * stepSeconds;
    EXPECT_LT(glm::distance(run.snapshot().actor(before.id)->pose.position, expected), 0.02);
  }
}

// These files were written by version 0.1. They stand for what users have saved, and are never written again.
const std::string released = SOURCE_FOLDER "/tests/fixtures/release-0.1/";

TEST(ReleasedFiles, AProjectAndARigOpenWhole) {
  const Scratch scratch;
  const Project project = openProject(released + "level.grouser").value();
  EXPECT_THAT(project.warnings, testing::IsEmpty());
  EXPECT_TRUE(findProblems(project.level, project.models()).empty());
  EXPECT_EQ(std::ranges::max(project.level.terrain()->tiles()[0]->heights), 2.5);
  // Every value of the file is still there after a save. Fields may have been added.
  ASSERT_TRUE(saveProject(project.level, scratch / "level.grouser"));
  const auto expectKept = [](const Json& before, const Json& after) {
    for (const Json& change : Json::diff(nlohmann::json(before), nlohmann::json(after)))
      EXPECT_TRUE(change["op"] == "add" || change["path"] == "/version") << change;
  };
  expectKept(Json::parse(readFile(released + "level.grouser").value()), Json::parse(scratch.read("level.grouser")));
  expectKept(Json::parse(readFile(released + "tank.fbx.grouser-rig").value())["rig"],
             toJson(readRigFile(released + "tank.fbx.grouser-rig").value()));
}

TEST(ReleasedFiles, ARunIsSimulatedAfreshWithItsInputsAndEditsAndSaysSo) {
  const Scratch scratch;
  const Outcome outcome = program({"run", released + "drive.grouser-run", "--record", scratch / "new.grouser-run"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("simulated afresh"));
  const OpenedRecording opened = openRecording(scratch / "new.grouser-run").value();
  EXPECT_THAT(opened.warnings, testing::IsEmpty());
  grouser::Run run(opened.recording, ModelLibrary(opened.assets));
  run.seek(180);
  // It drives at full throttle, and after a second its top speed is edited to 3 m/s.
  const ActorSnapshot& tank = *run.snapshot().actor(run.snapshot().player.id);
  EXPECT_EQ(run.level().entity(tank.id)->get<TankSettings>()->topSpeed, 3);
  EXPECT_NEAR(tank.forwardSpeed(), 3, 0.3);
  EXPECT_GT(tank.mountAngles.at(0), 0.5);
  EXPECT_EQ(run.snapshot().actors.size(), 5U);
}

}  // namespace
}  // namespace grouser
