// The timeline of a run: live simulation, recording, playback, seeking and takeover.
#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "simcore/sim/recording/recording.h"
#include "simcore/sim/simulation.h"

namespace grouser {

struct RunOptions {
  int threads = 1;      ///< Passed to SimulationOptions.
  bool records = true;  ///< If false, steps past the recording's end are not recorded.
};

/// Notified just after a run steps, seeks or changes its level.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  virtual void levelChanged(const Edit& edit) = 0;
  virtual void stepped() = 0;
  virtual void jumped() = 0;
};

/// A place on the timeline of a recording. Within the recording it plays back the snapshots. At the end it is *live*:
/// it simulates, and records. To go live anywhere else it first has to *catch up*, by simulating with the recorded
/// inputs from the checkpoint before, or from the start if there is none.
class Run {
 public:
  Run(Recording recording, ModelLibrary models, RunOptions options = {});
  Run(const Run&) = delete;  // Its observer refers to it.
  Run& operator=(const Run&) = delete;

  /// Replaces the run's single observer. Null removes it.
  void setObserver(RunObserver* observer) { observer_ = observer; }

  std::int64_t steps() const { return step_; }
  const Snapshot& snapshot();
  /// The level at the current step, including spawned traffic.
  const Level& level() const { return level_; }
  const ModelLibrary& models() const { return models_; }
  /// The live simulation's compiled roads, or null when not live.
  std::shared_ptr<const CompiledRoads> liveRoads() const { return isLive() ? simulation_->traffic().roads() : nullptr; }
  /// Decodes the snapshot of a recorded step.
  Snapshot recordedSnapshot(std::int64_t step) { return recording_.snapshots.at(step); }
  /// All that is known to happen, which in a replay includes what is still to come.
  const EventLog& log() const { return recording_.log; }
  /// As `runSummary`, with the events so far. Anywhere but at the end of the recording, this has to catch up.
  Json summary();

  /// Whether the current step is before the end of the recording.
  bool isReplaying() const { return step_ < recording_.steps; }
  /// Whether a step past the end of the recording would no longer be recorded.
  bool isFull() const { return recording_.isFull(); }
  std::int64_t recordedSteps() const { return recording_.steps; }
  std::uint64_t seed() const { return recording_.seed; }
  /// Brings the recording up to date, and gives a copy.
  Recording recording();
  /// As `recording`, truncated at the current step.
  Recording recordingUpToNow();
  /// The recordings as they were before each takeover since the last call.
  std::vector<Recording> takeOldTakes() { return std::exchange(oldTakes_, {}); }

  void step();
  /// Goes straight to a step, or as near to it as there are snapshots.
  void seek(std::int64_t step);
  /// Applies an input or edit now. During a replay this *takes over*: the run branches here, and the old recording is
  /// kept for `takeOldTakes`. Edits recorded for later steps are applied now, since the user's level has them.
  void submit(std::variant<Input, Edit> event);
  /// Adds missing models and images. Those already loaded are kept, so that the run stays reproducible.
  void addAssets(const Assets& assets);

  /// Whether the next step has to be simulated.
  bool isAtLastSnapshot() const { return step_ + 1 >= recording_.snapshots.size(); }
  /// Re-simulates one step toward the current step. Returns the progress, from 0 to 1.
  double catchUpOneStep();
  /// Catches up all the way. `step` and `submit` do so themselves where they must.
  void catchUp();
  /// The simulation, or null unless it has caught up and matches the displayed snapshot.
  Simulation* simulation();
  /// The first step at which the simulation was seen to differ from the recording, as it does after a change of
  /// physics.
  std::optional<std::int64_t> divergence() const { return divergence_; }

 private:
  bool hasCaughtUp() const { return simulation_ && simulation_->steps() == step_; }
  bool isLive() const { return continuesRecording_ && hasCaughtUp(); }
  /// The last checkpoint up to the current step, or null.
  const Checkpoint* checkpointBefore() const;
  void restartSimulation(const Checkpoint* checkpoint = nullptr);
  void keepCheckpoint();
  void adoptSnapshot();
  void feedEvents();
  void stepSimulation();
  void goLive();
  void takeOver();
  void keepSummary();
  Json summaryWithoutEvents();
  /// Shows the edits that the live simulation has made. If `logged`, they are recorded as showing from `step` on.
  void takeChanges(std::int64_t step, bool logged);
  /// The edit that turns `level_` into the level at a step. Moves `shown` on from `changesShown_` to match.
  Edit editToStep(std::int64_t step, std::size_t& shown) const;
  void showLevelAt(std::int64_t step);
  void showEdit(const Edit& edit);

  Recording recording_;
  ModelLibrary models_;
  RunOptions options_;
  std::vector<Recording> oldTakes_;

  std::int64_t step_ = 0;
  std::optional<Snapshot> snapshot_;  ///< The current step's snapshot, built on demand.
  Level level_;
  std::size_t changesShown_ = 0;  ///< How many of the recording's changes `level_` has.
  Edit unrecorded_;               ///< Further edits in `level_`, which were not recorded.
  RunObserver* observer_ = nullptr;

  std::unique_ptr<Simulation> simulation_;
  bool continuesRecording_ = false;  ///< The simulation is the one that made the last snapshot, or has adopted that.
  bool fromCheckpoint_ = false;      ///< The simulation began at a checkpoint, and so need not repeat the hashes.
  std::size_t eventsFed_ = 0;
  std::optional<std::int64_t> divergence_;
};

}  // namespace grouser
