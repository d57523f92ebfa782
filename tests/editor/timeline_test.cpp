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
#include "tests/editor/editor_fixture.h"

namespace grouser {
namespace {

class Timeline : public EditorFixture {
 protected:
  void SetUp() override {
    document.reset(makeSample("circuit").value());
    tank = level().settings().player;
  }

  /// Five seconds of driving among traffic, during which the tank is retuned, a ramp is added and the ground raised.
  Recording recordWithEdits() {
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
      live.push_back(run.snapshot());
    }
    QObject::disconnect(link);
    return run.recording();
  }
  /// By simulating from the start.
  static std::string hashAtEnd(grouser::Run& run) {
    run.seek(run.recordedSteps());
    run.catchUp();
    return run.simulation() ? run.simulation()->stateHash() : "diverged";
  }

  Id tank;
  std::vector<Snapshot> live;  ///< From step 1 on.
};

TEST_F(Timeline, ASavedRunsInputsAndEditsLeadToTheSameEnd) {
  const Scratch scratch;
  const Recording recording = recordWithEdits();
  ASSERT_EQ(errorOf(saveRecording(recording, scratch / "a.grouser-run")), "");
  Result<OpenedRecording> opened = openRecording(scratch / "a.grouser-run");
  ASSERT_EQ(errorOf(opened), "");
  grouser::Run again(opened->recording, ModelLibrary(opened->assets), {2});
  EXPECT_EQ(hashAtEnd(again), recording.hashes.at(300));
  EXPECT_EQ(textOf(opened->recording.lastLevel()), textOf(level()));

  std::erase_if(opened->recording.events, [](const TimedEvent& timed) { return timed.step == 120; });
  grouser::Run without(opened->recording, ModelLibrary(opened->assets));
  EXPECT_EQ(hashAtEnd(without), "diverged");
  EXPECT_THAT(without.divergence(), testing::Optional(testing::Gt(120)));
}

TEST_F(Timeline, AnyMomentIsShownAsItWasWithoutSimulating) {
  const Recording recording = recordWithEdits();
  grouser::Run run(recording, document.models());
  RunView view(run);
  for (const int step : {300, 170, 20, 100, 171, 1}) {
    SCOPED_TRACE(step);
    run.seek(step);
    EXPECT_EQ(run.simulation(), nullptr);
    const Snapshot& then = live[step - 1];
    const Frame frame = view.frame();
    std::size_t drawn = 0;
    for (const auto& [model, batch] : frame.batches) drawn += model->chassis.drivable() ? batch->size : 0;
    EXPECT_EQ(drawn, then.actors.size());
    EXPECT_EQ(frame.terrain->groundAt({1, 0, 6}).y > 0.01, step > 120);
    EXPECT_LT(glm::distance(frame.camera->eye, then.player.camera->eye), 0.001);
    const ActorSnapshot& shown = *run.snapshot().actor(tank);
    EXPECT_NEAR(shown.mountAngles.at(0), then.actor(tank)->mountAngles.at(0), 0.002);
    EXPECT_NEAR(shown.trackTravel.at(1), then.actor(tank)->trackTravel.at(1), 0.002);
    for (std::size_t i = 0; i < shown.wheels.size(); ++i)
      EXPECT_NEAR(shown.wheels[i].lift, then.actor(tank)->wheels[i].lift, 0.002);
  }
}

TEST_F(Timeline, TakingOverKeepsTheOldTakeWholeAndTheLaterEditsInTheNew) {
  const Recording recording = recordWithEdits();
  grouser::Run run(recording, document.models());
  run.seek(70);
  run.submit(Input{0, 0, 1});
  for (int i = 0; i < 120; ++i) run.step();
  EXPECT_EQ(run.recordedSteps(), 190);
  EXPECT_LT(std::abs(run.snapshot().actor(tank)->forwardSpeed()), 0.05);
  EXPECT_EQ(textOf(run.recording().lastLevel()), textOf(level()));
  grouser::Run again(run.recording(), document.models());
  EXPECT_EQ(hashAtEnd(again), run.simulation()->stateHash());

  const std::vector<Recording> takes = run.takeOldTakes();
  ASSERT_EQ(takes.size(), 1U);
  grouser::Run old(takes[0], document.models());
  EXPECT_EQ(hashAtEnd(old), recording.hashes.at(300));
  EXPECT_LT(glm::distance(old.snapshot().actor(tank)->pose.position, live.back().actor(tank)->pose.position), 0.001);
}

TEST_F(Timeline, ASessionScrubsBackStepsAndResumesToTheSameEnd) {
  const Recording recording = recordWithEdits();
  PlaySession session(recording, document.models());
  const auto shows = [&](std::int64_t step) {
    return QTest::qWaitFor([&] { return session.takeFrame() && session.takeFrame()->step == step; }, 30000);
  };
  session.scrubTo(300);
  ASSERT_TRUE(shows(300));
  session.setInput({.aim = Vec3(5)});  // The pointer moves on its way to the timeline.
  session.scrubTo(99);
  ASSERT_TRUE(shows(99));
  session.stepOnce();
  ASSERT_TRUE(shows(100));
  session.setSpeed(8);
  session.setPaused(false);
  ASSERT_TRUE(QTest::qWaitFor([&] { return session.progress().step > 300; }, 30000));
  EXPECT_EQ(session.progress().divergence, std::nullopt);
  EXPECT_EQ(session.recording().hashes.at(300), recording.hashes.at(300));
  EXPECT_THAT(session.takeOldTakes(), testing::IsEmpty());
}

TEST_F(Timeline, ADamagedRunIsRefusedWithItsCause) {
  const Scratch scratch;
  ASSERT_TRUE(saveRecording(recordWithEdits(), scratch / "a.grouser-run"));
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
  EXPECT_THAT(errorWith("/snapshots/1/data", "AAAAAQ=="), HasSubstr("snapshots are damaged"));
  EXPECT_THAT(errorWith("/summary/state_hash", 1), HasSubstr("damaged"));
  EXPECT_THAT(errorWith("/hashes/0", 1), HasSubstr("damaged"));
}

TEST_F(Timeline, ReadingsStayWithinTheirBudget) {
  stage.addVehicle(standInTank());
  const auto simulation = stage.play();
  Telemetry telemetry(stage.level.settings().player);
  drive(*simulation, 400, {0.3, 0.5}, [&] {
    telemetry.read(simulation->snapshot());
    ASSERT_LE(telemetry.readings().size(), Telemetry::mostReadings);
  });
  EXPECT_LT(telemetry.readings().front().step, 5);
  EXPECT_EQ(telemetry.readings().back().step, 24000);
}

TEST_F(Timeline, TheLoadsOfAStandingTankSumToItsWeightAndReachTheTable) {
  ASSERT_TRUE(changeField(document, tank, {"tank", "body", "mass"}, 30000.0));
  Simulation simulation(level(), document.models());
  Telemetry telemetry(tank);
  drive(simulation, 4, {}, [&] { telemetry.read(simulation.snapshot()); });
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
