#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "simcore/world/simulation.h"

namespace grouser {

/// All that it takes to make a run happen again.
struct Recording {
  Level level;  ///< At the start.
  std::uint64_t seed = 0;
  std::vector<Stamped> events;
  std::int64_t steps = 0;
  std::map<std::int64_t, std::string> hashes;  ///< After some of the steps, and after the last.

  /// With all its edits.
  Level lastLevel() const;
};

/// A simulation that records itself and can go back. Bullet's state cannot be restored exactly, so going back starts
/// again from the first step, and replays.
class Run {
 public:
  /// Beyond either of these it goes on without recording: an hour, and what an hour of the mouse gives.
  static constexpr std::int64_t mostSteps = std::int64_t{3600} * stepsPerSecond;
  static constexpr std::size_t mostEvents = 250000;

  Run(Recording recording, ModelLibrary models, int threads = 1);

  Simulation& simulation() { return *simulation_; }
  const Simulation& simulation() const { return *simulation_; }
  /// It is behind the end of its recording, which drives it.
  bool isReplaying() const { return simulation_->steps() < recording_.steps; }
  bool isFull() const { return recording_.steps >= mostSteps || recording_.events.size() >= mostEvents; }
  std::int64_t recordedSteps() const { return recording_.steps; }
  /// The first step at which a replay was seen to differ from its recording.
  std::optional<std::int64_t> divergence() const { return divergence_; }
  const Recording& recording() const { return recording_; }
  const ModelLibrary& models() const { return models_; }

  /// Takes effect before the next step. In a replay it drops the recorded inputs that were still to come; the edits
  /// that were to come are made at once, since the level has them.
  void submit(std::variant<Input, Edit> event);
  /// Adds the files that it lacks. Those that it has stay as they are, so that it can be repeated.
  void addAssets(const Assets& assets);

  void step();
  void rewind();

 private:
  void feed();

  Recording recording_;
  ModelLibrary models_;
  int threads_;
  std::unique_ptr<Simulation> simulation_;
  std::size_t fed_ = 0;  ///< How many of the events the simulation has been given.
  std::optional<std::int64_t> divergence_;
  std::string hashAfterStep_;
};

}  // namespace grouser
