// Memory stays flat. Both tests count the bytes that the heap has given out.

#include <QTest>

#include <malloc.h>

#include "importers/project/project_file.h"
#include "tests/gui/user.h"
#include "tests/support/checks.h"

namespace grouser {
namespace {

double heapMegabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / (1 << 20);
}

TEST(SlowMemory, AnHourOfTheShowcaseAddsOnlyItsRecording) {
  const Project project = openProject("sample:showcase").value();
  PlaySession play({project.level}, project.models());
  play.setSpeed(1000);
  std::vector<double> heap;
  for (int minutes = 10; minutes <= 60; minutes += 10) {
    for (std::int64_t step = 0; step < std::int64_t{minutes} * 60 * stepsPerSecond; step = play.progress().step) {
      // Round and round, firing, and set back on its tracks now and then.
      const std::int64_t second = step / stepsPerSecond;
      play.setInput({.throttle = second % 20 < 12 ? 1.0 : -1.0,
                     .steer = 0.6,
                     .recover = second % 120 == 119,
                     .fire = true,
                     .launch = true});
      QTest::qWait(5);
      play.takeFrame();
    }
    play.setPaused(true);
    QTest::qWait(200);
    // Copies of a recording share its snapshots. So one more copy weighs just its lists of events, hashes and blocks.
    const Recording recording = play.recording();
    const double withOneCopy = heapMegabytes();
    const auto another = std::make_unique<Recording>(recording);
    const double lists = heapMegabytes() - withOneCopy;
    std::vector<Checkpoint> checkpoints;
    std::vector<SavedDriver> drivers;
    for (const auto& [step, checkpoint] : recording.checkpoints) {
      for (const SavedActor& actor : checkpoints.emplace_back(*checkpoint).actors) {
        if (actor.driver) drivers.push_back(*actor.driver);
      }
    }
    checkpoints.shrink_to_fit();
    drivers.shrink_to_fit();
    const double checkpointed = heapMegabytes() - withOneCopy - lists;
    measured("MB of checkpoints", checkpointed);
    const double recorded = static_cast<double>(another->snapshots.bytes()) / (1 << 20) + lists + checkpointed;
    measured("MB of recording after " + std::to_string(minutes) + " minutes", recorded);
    measured("MB of other heap", heap.emplace_back(withOneCopy - lists - recorded));
    play.setPaused(false);
  }
  EXPECT_LT(heap.back() - heap.front(), 0.05 * heap.front());
}

TEST(SlowMemory, TwoHundredPlaysLeaveItFlat) {
  User user;
  ASSERT_TRUE(user.window.dialogs().project.open("sample:showcase"));
  std::vector<double> heap;
  for (int cycle = 1; cycle <= 200; ++cycle) {
    user.press(Qt::Key_F5);
    user.playFor(0.3);
    user.press(Qt::Key_F5, Qt::ShiftModifier);
    QTest::qWait(50);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (cycle % 20 == 0)
      measured("MB of heap after " + std::to_string(cycle) + " plays", heap.emplace_back(heapMegabytes()));
  }
  EXPECT_LT(heap.back() - heap.front(), 0.05 * heap.front());
}

}  // namespace
}  // namespace grouser
