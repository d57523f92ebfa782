#include <QTest>
#include <numeric>
#include <string>

#include "editor/document/catalogue.h"
#include "editor/document/commands.h"
#include "editor/export/telemetry_table.h"
#include "editor/play/play_session.h"
#include "editor/tools/terrain_tool.h"
#include "importers/project/recording_file.h"
#include "importers/project/samples.h"
#include "tests/editor/desk.h"

namespace grouser {
namespace {

class Timeline : public Desk {
 protected:
  void SetUp() override {
    document.reset(makeSample("circuit").value());
    tank = level().settings().player;
  }

  /// Five seconds of driving among traffic, during which the tank is retuned, a ramp is added and the ground raised.
  grouser::Run recordWithEdits() {
    grouser::Run run({level(), 7}, document.models());
    const auto link = QObject::connect(&document, &Document::edited, [&](const Edit& edit) {
      run.addAssets(document.models().assets());
      run.submit(edit);
    });
    TerrainTool brush(document);
    for (int step = 0; step < 300; ++step) {
      if (step % 40 == 0) run.submit(Input{1, std::sin(step) / 3, 0, Vec3(step / 7.0, 1, 30)});
      if (step == 50) changeField(document, tank, {"tank", "top_speed"}, 3.3);
      if (step == 90) placeItem(document, "ramp", {0, 0, 11});
      if (step == 120) click(brush, {1, 0, 6});
      if (step == 150) placeItem(document, "builtin:bus.fbx", {20, 0, 0});
      if (step == 200) document.undo();
      run.step();
    }
    QObject::disconnect(link);
    return run;
  }
  static std::string hashAtEnd(grouser::Run& run) {
    while (run.isReplaying()) run.step();
    return run.simulation().stateHash();
  }

  Id tank;
};

TEST_F(Timeline, GoingBackAndASavedRunBothEndAsTheFirstRunDid) {
  const Scratch scratch;
  grouser::Run run = recordWithEdits();
  const std::string hash = run.simulation().stateHash();
  run.rewind();
  EXPECT_EQ(hashAtEnd(run), hash);

  ASSERT_EQ(errorOf(saveRecording(run.recording(), scratch / "a.grouser-run")), "");
  Result<OpenedRecording> opened = openRecording(scratch / "a.grouser-run");
  ASSERT_EQ(errorOf(opened), "");
  grouser::Run again(opened->recording, ModelLibrary(opened->assets), 2);
  EXPECT_EQ(hashAtEnd(again), hash);
  EXPECT_EQ(again.divergence(), std::nullopt);
  EXPECT_EQ(textOf(opened->recording.lastLevel()), textOf(level()));

  std::erase_if(opened->recording.events, [](const Stamped& stamped) { return stamped.step == 120; });
  grouser::Run without(opened->recording, ModelLibrary(opened->assets));
  EXPECT_NE(hashAtEnd(without), hash);
  EXPECT_THAT(without.divergence(), testing::Optional(testing::Gt(120)));
}

TEST_F(Timeline, TakingOverDropsTheLaterInputsAndKeepsTheLaterEdits) {
  grouser::Run run = recordWithEdits();
  for (run.rewind(); run.simulation().steps() < 70;) run.step();
  run.submit(Input{0, 0, 1});
  for (int i = 0; i < 120; ++i) run.step();
  EXPECT_EQ(run.recordedSteps(), 190);
  EXPECT_LT(std::abs(run.simulation().player()->state.forwardSpeed()), 0.05);
  EXPECT_EQ(textOf(run.recording().lastLevel()), textOf(level()));
  const std::string hash = run.simulation().stateHash();
  run.rewind();
  EXPECT_EQ(hashAtEnd(run), hash);
}

TEST_F(Timeline, ASessionScrubsBackStepsAndResumesToTheSameEnd) {
  const grouser::Run run = recordWithEdits();
  PlaySession session(run.recording(), document.models());
  const auto shows = [&](std::int64_t step) {
    return QTest::qWaitFor([&] { return session.takeFrame() && session.takeFrame()->step == step; }, 30000);
  };
  session.scrubTo(300);
  ASSERT_TRUE(shows(300));
  session.setInput({.aim = Vec3(5)});  // The pointer moves on its way to the timeline.
  session.scrubTo(99);
  EXPECT_EQ(session.takeFrame()->step, 99);
  session.stepOnce();
  ASSERT_TRUE(shows(100));
  session.setSpeed(8);
  session.setPaused(false);
  ASSERT_TRUE(QTest::qWaitFor([&] { return session.progress().step > 300; }, 30000));
  EXPECT_EQ(session.progress().divergence, std::nullopt);
  EXPECT_EQ(session.recording().hashes.at(300), run.simulation().stateHash());
}

TEST_F(Timeline, ADamagedRunIsRefusedWithItsCause) {
  const Scratch scratch;
  ASSERT_TRUE(saveRecording(recordWithEdits().recording(), scratch / "a.grouser-run"));
  const auto errorWith = [&](const std::string& pointer, const Json& value) {
    Json json = Json::parse(scratch.read("a.grouser-run"));
    json[Json::json_pointer(pointer)] = value;
    return errorOf(openRecording(scratch.write("b.grouser-run", json.dump())));
  };
  EXPECT_THAT(errorWith("/version", 9), HasSubstr("newer Grouser"));
  EXPECT_THAT(errorWith("/events/0/step", 250), HasSubstr("order"));
  EXPECT_THAT(errorWith("/events/0/input/throttle", "full"), HasSubstr("throttle"));
  EXPECT_THAT(errorWith("/tiles", Json::object()), HasSubstr("at step 120"));
  EXPECT_THAT(errorWith("/steps", "many"), HasSubstr(R"("steps" must be a whole number)"));
  EXPECT_THAT(errorWith("/hashes/0", 1), HasSubstr("damaged"));
}

TEST_F(Timeline, FramesAndReadingsStayWithinTheirBudgets) {
  stage.addVehicle(standInTank());
  const auto simulation = stage.play();
  FrameHistory history(1 << 20);
  Telemetry telemetry(stage.level.settings().player);
  std::size_t largest = 0;
  drive(*simulation, 400, {0.3, 0.5}, [&] {
    if (history.wants(simulation->steps())) {
      const auto frame = std::make_shared<const Frame>(simulation->frame());
      history.add(frame);
      FrameHistory alone;
      alone.add(frame);
      largest = std::max(largest, alone.bytes());
    }
    telemetry.read(*simulation);
    ASSERT_LE(history.bytes(), 1 << 20);
    ASSERT_TRUE(simulation->steps() < 6000 || history.bytes() + largest > 1 << 20)
        << "once full, it stays within a frame of that";
    ASSERT_LE(telemetry.readings().size(), Telemetry::mostReadings);
  });
  EXPECT_GT(history.at(12000)->step, 6000);
  EXPECT_LT(telemetry.readings().front().step, 5);
  EXPECT_EQ(telemetry.readings().back().step, 24000);
  measured("kB in the largest frame", static_cast<double>(largest) / 1024);
  history.dropAfter(-1);
  EXPECT_EQ(history.bytes(), 0U);
}

TEST_F(Timeline, TheLoadsOfAStandingTankSumToItsWeightAndReachTheTable) {
  ASSERT_TRUE(changeField(document, tank, {"tank", "body", "mass"}, 30000.0));
  Simulation simulation(level(), document.models());
  Telemetry telemetry(tank);
  drive(simulation, 4, {}, [&] { telemetry.read(simulation); });
  const std::vector<float>& load = telemetry.readings().back().load;
  EXPECT_NEAR(std::accumulate(load.begin(), load.end(), 0.0), 30000 * 9.81, 3000);
  const std::string table = telemetryTable(telemetry);
  EXPECT_THAT(table, testing::StartsWith("t,speed,rpm,gear,slip,travel_1,"));
  EXPECT_EQ(std::ranges::count(table, '\n'), 241);

  Lines lines;
  addPhysicsOverlay(lines, simulation, {.forces = true});
  double drawn = 0;
  for (const auto& line : lines)
    drawn += levelDistance(line.from, Vec3(0)) < 5 ? std::max(line.to.y - line.from.y, 0.0) : 0;
  EXPECT_NEAR(drawn, 4, 0.1);  // A metre for each quarter of the weight.
}

}  // namespace

}  // namespace grouser
