#include "simcore/sim/recording/run.h"

#include <algorithm>
#include <cassert>

#include "simcore/sim/run_summary.h"

namespace grouser {
namespace {

constexpr std::int64_t afterAllSteps = std::numeric_limits<std::int64_t>::max();

bool agree(const Snapshot& simulated, const Snapshot& recorded) {
  return std::ranges::equal(simulated.actors, recorded.actors, isWhereRecorded);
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
  Json json = summaryWithoutEvents();
  const Verdict verdict = snapshot().mission.verdict();
  json["outcome"] = verdict == Verdict::None ? Json() : Json(choiceName(verdict));
  json["events"] = eventsToJson(recording_.log, step_);
  return json;
}

Json Run::summaryWithoutEvents() {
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
  copy.truncateLog(copy.steps);
  // A table of inputs may go on for longer than the run.
  std::erase_if(copy.events, [&](const TimedEvent& timed) { return timed.step > copy.steps; });
  return copy;
}

Recording Run::recordingUpToNow() {
  Recording copy = recording();
  if (!isReplaying()) return copy;
  copy.truncate(step_);
  std::erase_if(copy.events, [&](const TimedEvent& timed) { return timed.step > step_; });
  return copy;
}

void Run::showEdit(const Edit& edit) {
  if (edit.empty()) return;
  level_.apply(edit);
  if (observer_) observer_->levelChanged(edit);
}

Edit Run::editToStep(std::int64_t step, std::size_t& shown) const {
  const std::vector<LevelChange>& changes = recording_.changes;
  Edit total = unrecorded_.inverse();
  while (shown > 0 && changes[shown - 1].step > step) total.absorb(changes[--shown].edit.inverse());
  while (shown < changes.size() && changes[shown].step <= step) total.absorb(changes[shown++].edit);
  return total;
}

void Run::showLevelAt(std::int64_t step) {
  const Edit edit = editToStep(step, changesShown_);
  unrecorded_ = {};
  showEdit(edit);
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

const Checkpoint* Run::checkpointBefore() const {
  const auto after = recording_.checkpoints.upper_bound(step_);
  return after == recording_.checkpoints.begin() ? nullptr : std::prev(after)->second.get();
}

void Run::keepCheckpoint() {
  if (simulation_->steps() % Recording::stepsPerCheckpoint == 0)
    recording_.checkpoints[simulation_->steps()] = std::make_shared<Checkpoint>(simulation_->checkpoint());
}

void Run::restartSimulation(const Checkpoint* checkpoint) {
  keepSummary();
  continuesRecording_ = false;
  fromCheckpoint_ = checkpoint != nullptr;
  simulation_.reset();
  divergence_.reset();
  const SimulationOptions options{recording_.seed, options_.threads, true};
  if (!checkpoint) {
    simulation_ = std::make_unique<Simulation>(recording_.level, models_, options);
    eventsFed_ = 0;
    return;
  }
  Level level = level_;
  std::size_t shown = changesShown_;
  level.apply(editToStep(checkpoint->steps, shown));
  simulation_ = std::make_unique<Simulation>(std::move(level), models_, options, *checkpoint);
  eventsFed_ =
      std::ranges::lower_bound(recording_.events, checkpoint->steps, {}, &TimedEvent::step) - recording_.events.begin();
}

void Run::feedEvents() {
  const std::vector<TimedEvent>& events = recording_.events;
  for (; eventsFed_ < events.size() && events[eventsFed_].step <= simulation_->steps(); ++eventsFed_)
    simulation_->submit(events[eventsFed_]);
}

void Run::stepSimulation() {
  feedEvents();
  simulation_->step();
  if (fromCheckpoint_) return;
  const auto recorded = recording_.hashes.find(simulation_->steps());
  if (!divergence_ && recorded != recording_.hashes.end() && recorded->second != simulation_->stateHash())
    divergence_ = simulation_->steps();
}

double Run::catchUpOneStep() {
  if (hasCaughtUp()) return 1;
  const Checkpoint* checkpoint = checkpointBefore();
  const std::int64_t from = checkpoint ? checkpoint->steps : 0;
  if (!simulation_ || simulation_->steps() > step_ || simulation_->steps() < from) {
    restartSimulation(checkpoint);
  } else {
    stepSimulation();
    // A run from a file gets its checkpoints here, the first time that it is simulated.
    if (!divergence_) keepCheckpoint();
  }
  assert(!continuesRecording_);
  simulation_->takeEdits();  // Discard: the recording already holds these edits.
  if (!hasCaughtUp()) return static_cast<double>(simulation_->steps() - from) / static_cast<double>(step_ - from);
  if (fromCheckpoint_ && !agree(simulation_->snapshot(), snapshot())) adoptSnapshot();
  return 1;
}

void Run::adoptSnapshot() {
  simulation_->adopt(level_, snapshot());
  simulation_->takeEdits();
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
  recording_.truncateLog(step_);
  if (!agree(simulation_->snapshot(), snapshot())) {
    if (!divergence_) divergence_ = step_;
    adoptSnapshot();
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
  recording_.truncate(step_);
  if (step_ > 0) recording_.hashes[step_] = simulation_->stateHash();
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
  all.sounds.insert(assets.sounds.begin(), assets.sounds.end());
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
    logEvents(recording_.log, *simulation_, level_);
    takeChanges(step_, logged);
    if (logged) recording_.snapshots.append(snapshot());
    if (logged) keepCheckpoint();
    if (logged && step_ > recording_.steps) {
      if (recording_.steps % stepsPerSecond != 0) recording_.hashes.erase(recording_.steps);
      recording_.hashes[step_] = simulation_->stateHash();
      recording_.steps = step_;
    }
  }
  if (observer_) observer_->stepped();
}

}  // namespace grouser
