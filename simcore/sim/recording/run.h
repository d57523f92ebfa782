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
  int threads = 1;      ///< As the simulation's.
  bool records = true;  ///< Without this, what goes beyond the recording is only simulated.
};

/// Is told how a run moves along its timeline, just after it has.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  virtual void levelChanged(const Edit& edit) = 0;
  virtual void stepped() = 0;
  virtual void jumped() = 0;
};

/// A place on the timeline of a recording. Within the recording it plays back the snapshots. At the end it is *live*:
/// it simulates, and records. Bullet's state cannot be saved and restored, so to go live anywhere else it first has to
/// *catch up*, by simulating from the start with the recorded inputs.
class Run {
 public:
  Run(Recording recording, ModelLibrary models, RunOptions options = {});
  Run(const Run&) = delete;  // Its observer refers to it.
  Run& operator=(const Run&) = delete;

  /// There is at most one. Null removes it.
  void setObserver(RunObserver* observer) { observer_ = observer; }

  std::int64_t steps() const { return step_; }
  const Snapshot& snapshot();
  /// As it is at this step, with the cars of the traffic.
  const Level& level() const { return level_; }
  const ModelLibrary& models() const { return models_; }
  /// Those of the live simulation, or null.
  std::shared_ptr<const CompiledRoads> liveRoads() const { return isLive() ? simulation_->traffic().roads() : nullptr; }
  /// Of a step that has been recorded.
  Snapshot recordedSnapshot(std::int64_t step) { return recording_.snapshots.at(step); }
  /// As `runSummary`. Anywhere but at the end of the recording, this has to catch up.
  Json summary();

  /// It is behind the end of its recording.
  bool isReplaying() const { return step_ < recording_.steps; }
  /// Whether a step past the end of the recording would no longer be recorded.
  bool isFull() const { return recording_.isFull(); }
  std::int64_t recordedSteps() const { return recording_.steps; }
  std::uint64_t seed() const { return recording_.seed; }
  /// Brings the recording up to date, and gives a copy.
  Recording recording();
  /// The same without what lies beyond this step.
  Recording recordingUpToNow();
  /// The recordings as they were before each takeover since the last call.
  std::vector<Recording> takeOldTakes() { return std::exchange(oldTakes_, {}); }

  void step();
  /// Goes straight to a step, or as near to it as there are snapshots.
  void seek(std::int64_t step);
  /// Takes effect at once. In a replay it *takes over*: the run goes its own way from here, and what was recorded is
  /// kept as an old take. The edits that were still to come are made now, since the user's level has them.
  void submit(std::variant<Input, Edit> event);
  /// Adds the files that it lacks. Those that it has stay as they are, so that it can be repeated.
  void addAssets(const Assets& assets);

  /// Whether the next step has to be simulated.
  bool isAtLastSnapshot() const { return step_ + 1 >= recording_.snapshots.size(); }
  /// Takes one step of catching up. Returns the share that is done, which is 1 at the end.
  double catchUpOneStep();
  /// Catches up all the way. `step` and `submit` do so themselves where they must.
  void catchUp();
  /// Null unless it has caught up, and agrees with what is shown.
  Simulation* simulation();
  /// The first step at which the simulation was seen to differ from the recording, as it does after a change of
  /// physics.
  std::optional<std::int64_t> divergence() const { return divergence_; }

 private:
  bool hasCaughtUp() const { return simulation_ && simulation_->steps() == step_; }
  bool isLive() const { return continuesRecording_ && hasCaughtUp(); }
  void restartSimulation();
  void feedEvents();
  void stepSimulation();
  void goLive();
  void takeOver();
  void keepSummary();
  /// Shows the edits that the live simulation has made. If `logged`, they are recorded as showing from `step` on.
  void takeChanges(std::int64_t step, bool logged);
  void showLevelAt(std::int64_t step);
  void showEdit(const Edit& edit);

  Recording recording_;
  ModelLibrary models_;
  RunOptions options_;
  std::vector<Recording> oldTakes_;

  std::int64_t step_ = 0;
  std::optional<Snapshot> snapshot_;  ///< Of a live step, it is made only when asked for.
  Level level_;
  std::size_t changesShown_ = 0;  ///< How many of the recording's changes `level_` has.
  Edit unrecorded_;               ///< What it has besides, since the recording became full.
  RunObserver* observer_ = nullptr;

  std::unique_ptr<Simulation> simulation_;
  bool continuesRecording_ = false;  ///< The simulation is the one that made the last snapshot, or has adopted that.
  std::size_t eventsFed_ = 0;
  std::optional<std::int64_t> divergence_;
};

}  // namespace grouser
