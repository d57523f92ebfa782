// The data of a recorded run: the starting level, the inputs and the resulting snapshots.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "simcore/level/fields/json_text.h"
#include "simcore/level/level.h"
#include "simcore/sim/recording/snapshot_log.h"
#include "simcore/sim/state/input.h"

namespace grouser {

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
