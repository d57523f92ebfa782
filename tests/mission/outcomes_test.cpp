// The sample missions, through the command line and the C library.
#include <grouser/grouser.h>

#include "importers/project/samples.h"
#include "simcore/level/baked_level.h"
#include "simcore/sim/recording/run.h"
#include "simcore/sim/run_summary.h"
#include "tests/support/checks.h"
#include "tests/support/program.h"

namespace grouser {
namespace {

std::vector<std::string> subjectsOf(const Json& summary, const std::string& kind) {
  std::vector<std::string> subjects;
  for (const Json& event : summary["events"]) {
    if (event["kind"] == kind) subjects.push_back(event["subject"]);
  }
  return subjects;
}

TEST(Outcomes, TheCheckpointIsWonByDrivingStraightAndLostByWaiting) {
  const Scratch scratch;
  const std::string straight = scratch.write("straight.csv", "t,throttle\n0,1\n");
  const Outcome won =
      program({"run", "sample:checkpoint", "--seconds", "30", "--input", straight, "--json", "--expect", "won"});
  EXPECT_EQ(won.status, 0) << won.err;
  EXPECT_EQ(won.json()["outcome"], "won");
  EXPECT_THAT(subjectsOf(won.json(), "broken"), testing::ElementsAre("Fence", "Tree"));
  EXPECT_THAT(subjectsOf(won.json(), "entered"), testing::ElementsAre("Goal"));
  EXPECT_TRUE(program({"run", "sample:checkpoint", "--seconds", "59.9", "--json"}).json()["outcome"].is_null());
  const Outcome lost = program({"run", "sample:checkpoint", "--seconds", "60", "--expect", "won"});
  EXPECT_EQ(lost.status, 1);
  EXPECT_THAT(lost.out, HasSubstr("The level was lost at 60 s"));
}

TEST(Outcomes, TheDuelEndsWithOneWreckUnlessTheWallIsBetween) {
  for (const char* seed : {"0", "1", "2"}) {
    const Json summary = program({"run", "sample:duel", "--seconds", "60", "--seed", seed, "--json"}).json();
    EXPECT_EQ(subjectsOf(summary, "destroyed").size(), 1) << seed;
    EXPECT_EQ(summary["bodies"], 2);
  }
  const Json walled =
      program({"run", "sample:duel", "--seconds", "60", "--set", "Wall.position=0,0,0", "--json"}).json();
  EXPECT_EQ(walled["fired"], 0);
}

TEST(Outcomes, TheSampleRacesRivalsFinish) {
  const Json race =
      program({"run", "sample:race", "--seconds", "130", "--set", "Car.position=-20,0,-20", "--json"}).json()["race"];
  ASSERT_EQ(race.size(), 3);
  EXPECT_TRUE(race[0]["time_s"].is_number() && race[1]["time_s"].is_number()) << race;
}

/// The showcase with the player at the pond, where the raiders come for it.
const std::vector<std::string> ambushed{"Tank.position=-52,0,-84"};

TEST(Outcomes, TheyRepeatAtAnyThreadCountAndSurviveARecording) {
  const Scratch scratch;
  const std::string saved = scratch / "ambush.grouser-run";
  const Json one = program({"run", "sample:showcase", "--set", ambushed[0], "--seconds", "90", "--threads", "1",
                            "--json", "--record", saved})
                       .json();
  EXPECT_EQ(one["outcome"], "lost");
  EXPECT_EQ(
      program({"run", "sample:showcase", "--set", ambushed[0], "--seconds", "90", "--threads", "4", "--json"}).json(),
      one);
  EXPECT_EQ(program({"run", saved, "--json"}).json(), one);
}

TEST(Outcomes, TakingOverFromAnyCheckpointLeadsToTheSameEnd) {
  Project project = makeSample("showcase").value();
  ASSERT_EQ(errorOf(assignFields(project, ambushed)), "");
  grouser::Run played({project.level}, project.models());
  constexpr std::int64_t last = 70 * stepsPerSecond;
  while (played.steps() < last) played.step();
  const Json events = played.summary()["events"];
  ASSERT_EQ(played.snapshot().mission.verdict(), Verdict::Lost);
  for (const int seconds : {45, 25}) {
    played.seek(std::int64_t{seconds} * stepsPerSecond);
    played.submit(Input());
    while (played.steps() < last) played.step();
    EXPECT_EQ(played.summary()["events"], events) << seconds;
  }
}

TEST(Outcomes, TheyReachTheCLibraryAsEvents) {
  const Project project = makeSample("checkpoint").value();
  const std::string baked = bakeLevel(project.level, project.models());
  grouser_world* world = grouser_open(baked.data(), baked.size(), 0);
  ASSERT_NE(world, nullptr) << grouser_error();
  grouser_set_control(world, grouser_player(world), "throttle", 1);
  std::vector<std::string> seen;
  for (int step = 0; step < 30 * stepsPerSecond; ++step) {
    grouser_step(world);
    std::array<grouser_event, 16> events{};
    for (std::size_t i = 0, count = grouser_events(world, events.data(), events.size()); i < count; ++i) {
      if (events[i].kind == GROUSER_BROKEN || events[i].kind == GROUSER_ENTERED)
        seen.emplace_back(grouser_name(world, events[i].subject));
      if (events[i].kind == GROUSER_WON) seen.emplace_back(grouser_event_text(world, i));
    }
  }
  EXPECT_THAT(seen, testing::ElementsAre("Fence", "Tree", "Goal", "You reached the goal."));
  double share = 0;
  EXPECT_NE(grouser_health(world, grouser_player(world), &share), 0);
  grouser_close(world);
}

}  // namespace
}  // namespace grouser
