// The data of a recorded run: the starting level, the inputs and the resulting snapshots.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "simcore/level/fields/json_text.h"
#include "simcore/level/level.h"
#include "simcore/sim/recording/event_log.h"
#include "simcore/sim/recording/snapshot_log.h"
#include "simcore/sim/state/input.h"

namespace grouser {

struct Checkpoint;

/// An edit that shows from the snapshot of `step` on.
struct LevelChange {
  std::int64_t step = 0;
  Edit edit;
};

/// Playback uses the snapshots, so it is unaffected by changes to the physics. The inputs serve to re-simulate up to
/// the step at which the user takes over.
struct Recording {
  // Past any of these, a run goes on without being recorded.
  static constexpr std::int64_t mostSteps = std::int64_t{3600} * stepsPerSecond;
  static constexpr std::size_t mostEvents = 250'000;  ///< About an hour of continuous mouse input.
  static constexpr std::size_t mostMegabytes = 192;   ///< Of compressed snapshots.

  Level level;  ///< At the start.
  std::uint64_t seed = 0;
  std::vector<TimedEvent> events;  ///< The player's inputs and the user's edits.
  std::int64_t steps = 0;
  std::map<std::int64_t, std::string> hashes;  ///< State hashes by step: each second, and the last step.

  /// Holds `steps` + 1 snapshots. A run from a version 1 file has none until it has been simulated.
  SnapshotLog snapshots;
  std::vector<LevelChange> changes;  ///< The user's edits, and the simulation's own.
  Json summary;                      ///< `runSummary` at the last step, or null.
  EventLog log;

  /// One for every `stepsPerCheckpoint` steps that have been simulated, by step. A file does not hold them.
  std::map<std::int64_t, std::shared_ptr<const Checkpoint>> checkpoints;
  /// Taking over simulates at most this many steps. At this spacing, checkpoints take less memory than the snapshots.
  static constexpr std::int64_t stepsPerCheckpoint = std::int64_t{20} * stepsPerSecond;

  /// Drops all that lies after a step, other than events.
  void truncate(std::int64_t last) {
    steps = last;
    summary = nullptr;
    snapshots.truncate(last + 1);
    hashes.erase(hashes.upper_bound(last), hashes.end());
    std::erase_if(changes, [&](const LevelChange& change) { return change.step > last; });
    checkpoints.erase(checkpoints.upper_bound(last), checkpoints.end());
    truncateLog(last);
  }
  void truncateLog(std::int64_t last) {
    log.erase(std::ranges::upper_bound(log, last, {}, &LoggedEvent::step), log.end());
  }
  bool isFull() const {
    return steps >= mostSteps || events.size() >= mostEvents || snapshots.bytes() >= mostMegabytes << 20;
  }
  /// The starting level with all the user's edits applied.
  Level lastLevel() const {
    Level last = level;
    for (const TimedEvent& timed : events) {
      if (const auto* edit = std::get_if<Edit>(&timed.event)) last.apply(*edit);
    }
    return last;
  }
};

}  // namespace grouser
