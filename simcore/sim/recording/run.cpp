#include "simcore/sim/recording/run.h"

#include <algorithm>
#include <cassert>

#include "simcore/sim/run_summary.h"

namespace grouser {
namespace {

constexpr std::int64_t afterAllSteps = std::numeric_limits<std::int64_t>::max();

/// Whether both snapshots have the same actors within 5 mm, which is ten times the recording's position tolerance.
bool agree(const Snapshot& simulated, const Snapshot& recorded) {
  constexpr double metres = 0.005;
  return std::ranges::equal(simulated.actors, recorded.actors, [](const BodyState& a, const BodyState& b) {
    return a.id == b.id && glm::distance(a.pose.position, b.pose.position) < metres;
  });
}

}  // namespace

Run::Run(Recording recording, ModelLibrary models, RunOptions options)
    : recording_(std::move(recording)), models_(std::move(models)), options_(options), level_(recording_.level) {
  if (recording_.snapshots.size() > 0) {
    showLevelAt(0);
    return;
  }
  assert(recording_.changes.empty());
  restartSimulation();
  continuesRecording_ = true;
  takeChanges(0, options_.records);
  if (options_.records) recording_.snapshots.append(snapshot());
}

const Snapshot& Run::snapshot() {
  if (!snapshot_) snapshot_ = isLive() ? simulation_->snapshot() : recording_.snapshots.at(step_);
  return *snapshot_;
}

Json Run::summary() {
  if (step_ == recording_.steps && !isLive() && !recording_.summary.is_null()) return recording_.summary;
  catchUp();
  if (!divergence_ && !isLive() && !agree(simulation_->snapshot(), snapshot())) divergence_ = step_;
  return runSummary(*simulation_);
}

void Run::keepSummary() {
  if (continuesRecording_ && simulation_->steps() == recording_.steps) recording_.summary = runSummary(*simulation_);
}

Recording Run::recording() {
  keepSummary();
  recording_.snapshots.closeBlock();
  Recording copy = recording_;
  // A table of inputs may go on for longer than the run.
  std::erase_if(copy.events, [&](const TimedEvent& timed) { return timed.step > copy.steps; });
  return copy;
}

Recording Run::recordingUpToNow() {
  Recording copy = recording();
  if (!isReplaying()) return copy;
  copy.steps = step_;
  copy.summary = nullptr;
  copy.snapshots.truncate(step_ + 1);
  copy.hashes.erase(copy.hashes.upper_bound(step_), copy.hashes.end());
  std::erase_if(copy.events, [&](const TimedEvent& timed) { return timed.step > step_; });
  std::erase_if(copy.changes, [&](const LevelChange& change) { return change.step > step_; });
  return copy;
}

void Run::showEdit(const Edit& edit) {
  if (edit.empty()) return;
  level_.apply(edit);
  if (observer_) observer_->levelChanged(edit);
}

void Run::showLevelAt(std::int64_t step) {
  const std::vector<LevelChange>& changes = recording_.changes;
  Edit total = std::exchange(unrecorded_, {}).inverse();
  while (changesShown_ > 0 && changes[changesShown_ - 1].step > step)
    total.absorb(changes[--changesShown_].edit.inverse());
  while (changesShown_ < changes.size() && changes[changesShown_].step <= step)
    total.absorb(changes[changesShown_++].edit);
  showEdit(total);
}

void Run::takeChanges(std::int64_t step, bool logged) {
  for (Edit& edit : simulation_->takeEdits()) {
    // Rebase `before` on the displayed level so that the edit can be inverted: the user's level still has entities that
    // the run has destroyed.
    for (Change& change : edit.changes) change.before = level_.value(change.id);
    showEdit(edit);
    if (logged) {
      assert(changesShown_ == recording_.changes.size());
      recording_.changes.push_back({step, std::move(edit)});
      ++changesShown_;
    } else {
      unrecorded_.absorb(edit);
      std::erase_if(unrecorded_.changes, [](const Change& change) { return change.before == change.after; });
    }
  }
}

void Run::seek(std::int64_t step) {
  assert(recording_.snapshots.size() > 0);
  step = std::clamp<std::int64_t>(step, 0, recording_.snapshots.size() - 1);
  if (step == step_) return;
  if (!unrecorded_.empty()) continuesRecording_ = false;
  step_ = step;
  snapshot_.reset();
  showLevelAt(isLive() ? afterAllSteps : step_);
  if (observer_) observer_->jumped();
}

void Run::restartSimulation() {
  keepSummary();
  continuesRecording_ = false;
  simulation_.reset();
  simulation_ = std::make_unique<Simulation>(recording_.level, models_,
                                             SimulationOptions{recording_.seed, options_.threads, true});
  eventsFed_ = 0;
  divergence_.reset();
}

void Run::feedEvents() {
  const std::vector<TimedEvent>& events = recording_.events;
  for (; eventsFed_ < events.size() && events[eventsFed_].step <= simulation_->steps(); ++eventsFed_)
    simulation_->submit(events[eventsFed_]);
}

void Run::stepSimulation() {
  feedEvents();
  simulation_->step();
  const auto recorded = recording_.hashes.find(simulation_->steps());
  if (!divergence_ && recorded != recording_.hashes.end() && recorded->second != simulation_->stateHash())
    divergence_ = simulation_->steps();
}

double Run::catchUpOneStep() {
  if (hasCaughtUp()) return 1;
  !simulation_ || simulation_->steps() > step_ ? restartSimulation() : stepSimulation();
  assert(!continuesRecording_);
  simulation_->takeEdits();  // Discard: the recording already holds these edits.
  return hasCaughtUp() ? 1 : static_cast<double>(simulation_->steps()) / static_cast<double>(step_);
}

void Run::catchUp() {
  while (!hasCaughtUp()) catchUpOneStep();
}

Simulation* Run::simulation() { return isLive() || (hasCaughtUp() && !divergence_) ? simulation_.get() : nullptr; }

/// Drops what was recorded beyond this step, and has the simulation go on from what is shown.
void Run::goLive() {
  if (isLive()) return;
  catchUp();
  showLevelAt(step_);
  recording_.changes.resize(changesShown_);
  recording_.snapshots.truncate(step_ + 1);
  if (!agree(simulation_->snapshot(), snapshot())) {
    if (!divergence_) divergence_ = step_;
    simulation_->adopt(level_, snapshot());
    simulation_->takeEdits();
  }
  continuesRecording_ = true;
}

void Run::takeOver() {
  oldTakes_.push_back(recording());
  goLive();
  std::vector<TimedEvent>& events = recording_.events;
  std::erase_if(events, [&](const TimedEvent& timed) {
    return timed.step > step_ && std::holds_alternative<Input>(timed.event);
  });
  for (TimedEvent& timed : events) timed.step = std::min(timed.step, step_);
  recording_.hashes.erase(recording_.hashes.upper_bound(step_), recording_.hashes.end());
  if (step_ > 0) recording_.hashes[step_] = simulation_->stateHash();
  recording_.steps = step_;
  recording_.summary = nullptr;
}

void Run::submit(std::variant<Input, Edit> event) {
  isReplaying() ? takeOver() : goLive();
  const bool logged = options_.records && !isFull();
  // Record an edit even when the recording is full: catching up replays the events, and would drop an unrecorded edit.
  const bool kept = logged || std::holds_alternative<Edit>(event);
  if (kept) recording_.events.push_back({std::min(step_, recording_.steps), event});
  feedEvents();
  if (!kept) simulation_->submit({step_, std::move(event)});
  simulation_->applyDueEvents();
  takeChanges(step_ + 1, logged);
  snapshot_.reset();
}

void Run::addAssets(const Assets& assets) {
  Assets all = models_.assets();
  for (const auto& [path, model] : assets.models) {
    if (!all.model(path)) all.models.insert_or_assign(path, model);
  }
  all.images.insert(assets.images.begin(), assets.images.end());
  models_.setAssets(all);
  if (simulation_) simulation_->setAssets(std::move(all));
}

void Run::step() {
  if (!isAtLastSnapshot()) {
    ++step_;
    snapshot_.reset();
    showLevelAt(isLive() ? afterAllSteps : step_);
  } else {
    goLive();
    const bool logged = options_.records && !isFull();
    if (options_.records && !logged) keepSummary();
    stepSimulation();
    ++step_;
    snapshot_.reset();
    takeChanges(step_, logged);
    if (logged) recording_.snapshots.append(snapshot());
    if (logged && step_ > recording_.steps) {
      if (recording_.steps % stepsPerSecond != 0) recording_.hashes.erase(recording_.steps);
      recording_.hashes[step_] = simulation_->stateHash();
      recording_.steps = step_;
    }
  }
  if (observer_) observer_->stepped();
}

}  // namespace grouser
