#include "editor/play/play_session.h"

#include <chrono>
#include <future>

namespace grouser {

namespace {

/// Returns `input` with its camera and aiming fields reset, leaving only the driving controls.
Input drivingPart(Input input) {
  const Input resting;
  input.aim = resting.aim;
  input.heading = resting.heading;
  input.fromKeys = resting.fromKeys;
  input.dragged = resting.dragged;
  input.wheeled = resting.wheeled;
  return input;
}

}  // namespace

PlaySession::PlaySession(Recording recording, const ModelLibrary& models, bool paused) : paused_(paused) {
  progress_ = {.recorded = recording.steps, .replaying = recording.steps > 0};
  std::promise<void> begun;
  const std::future<void> locked = begun.get_future();
  thread_ = std::thread([this, begun = std::move(begun), start = std::move(recording), library = models]() mutable {
    {
      const std::scoped_lock lock(runMutex_);
      begun.set_value();
      run_.emplace(std::move(start), std::move(library), RunOptions{.threads = 0});
      view_.emplace(*run_);
    }
    loop();
    mixer_.reset();
  });
  locked.wait();  // Wait until the thread holds `runMutex_`, so that `recording()` cannot see an empty `run_`.
}

PlaySession::~PlaySession() { finish(); }

void PlaySession::finish() {
  change([this] { stopping_ = true; });
  if (thread_.joinable()) thread_.join();
}

void PlaySession::change(const std::function<void()>& work) {
  const std::scoped_lock lock(mutex_);
  work();
  wake_.notify_one();
}

void PlaySession::setPaused(bool paused) {
  change([&] {
    paused_ = paused;
    if (!paused) scrubbing_ = false;
  });
}

void PlaySession::stepOnce() {
  change([&] {
    paused_ = true;
    scrubbing_ = false;
    stale_ = true;
    ++stepsOwed_;
  });
}

void PlaySession::setSpeed(double speed) {
  change([&] { speed_ = speed; });
}

void PlaySession::scrubTo(std::int64_t step) {
  change([&] {
    paused_ = true;
    // Drop input that was queued during a pause, which would otherwise take over the run at the new position.
    std::erase_if(inbox_, [](const auto& event) { return std::holds_alternative<Input>(event); });
    inputSent_ = false;
    scrubbing_ = stale_ = true;
    goal_ = std::clamp<std::int64_t>(step, 0, progress_.recorded);
    progress_.replaying = *goal_ < progress_.recorded;
  });
}

void PlaySession::setInput(const Input& input) {
  change([&] {
    const bool touched = drivingPart(input) != Input();
    const bool changed = std::exchange(input_, input) != input;
    if (scrubbing_ || (progress_.replaying && !touched)) return void(inputSent_ = false);
    if (changed || !inputSent_) inbox_.emplace_back(input);
    inputSent_ = true;
  });
}

void PlaySession::applyEdit(const Edit& edit, const Assets& assets) {
  change([&] {
    scrubbing_ = false;
    stale_ = true;
    inbox_.emplace_back(edit);
    assets_ = assets;
  });
}

void PlaySession::setOverlay(const PhysicsOverlay& overlay, bool wantsTraffic) {
  change([&] {
    stale_ |= overlay != overlay_ || wantsTraffic != wantsTraffic_;
    overlay_ = overlay;
    wantsTraffic_ = wantsTraffic;
  });
}

void PlaySession::listen(const std::optional<Camera>& view) {
  const std::scoped_lock lock(mutex_);
  listener_ = view;
}

void PlaySession::watch(Id vehicle) {
  change([&] { watched_ = vehicle; });
}

std::shared_ptr<const Frame> PlaySession::takeFrame() {
  const std::scoped_lock lock(mutex_);
  announced_ = false;
  return frame_;
}

PlaySession::Progress PlaySession::progress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

double PlaySession::secondsPerStep() const {
  const std::scoped_lock lock(mutex_);
  return secondsPerStep_;
}

Recording PlaySession::recording() const {
  const std::scoped_lock lock(runMutex_);
  return run_->recording();
}

std::vector<Recording> PlaySession::takeOldTakes() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(oldTakes_, {});
}

void PlaySession::withTelemetry(const std::function<void(const Telemetry&)>& read) const {
  const std::scoped_lock lock(mutex_);
  read(telemetry_);
}

void PlaySession::withEvents(const std::function<void(const EventLog&)>& read) const {
  const std::scoped_lock lock(mutex_);
  read(events_);
}

void PlaySession::sound(std::unique_lock<std::mutex>& lock) {
  if (!listener_ || paused_) return mixer_ ? mixer_->silence() : void();
  withRun(lock, [this, view = *listener_](Run& run) {
    if (!mixer_) mixer_.emplace(Mixer::Output::Speakers);
    if (mixer_->isOpen()) mixer_->play(soundsOf(run.snapshot(), view), run.level(), run.models().assets());
  });
}

void PlaySession::announce() {
  if (!std::exchange(announced_, true)) QMetaObject::invokeMethod(this, &PlaySession::frameReady, Qt::QueuedConnection);
}

void PlaySession::withRun(std::unique_lock<std::mutex>& lock, const std::function<void(Run&)>& work) {
  lock.unlock();
  {
    const std::scoped_lock held(runMutex_);
    work(*run_);
  }
  lock.lock();
}

void PlaySession::advance(std::unique_lock<std::mutex>& lock) {
  bool simulates = false;
  withRun(lock, [&](Run& run) { simulates = run.isAtLastSnapshot(); });
  if (simulates && !goal_ && !catchUp(lock)) return;
  std::chrono::duration<double> taken{};
  const Snapshot* snapshot = nullptr;  // Safe to read without `runMutex_`: only this thread changes the snapshot.
  withRun(lock, [&](Run& run) {
    const auto start = std::chrono::steady_clock::now();
    run.step();
    taken = std::chrono::steady_clock::now() - start;
    snapshot = &run.snapshot();
  });
  secondsPerStep_ += (taken.count() - secondsPerStep_) / 30;
  const Id vehicle = snapshot->actor(watched_) ? watched_ : snapshot->player.id;
  if (vehicle != telemetry_.vehicle) telemetry_ = Telemetry(vehicle);
  telemetry_.read(*snapshot);
  progress_.step = plottedTo_ = snapshot->step;
}

// Moves the run to `goal_`. It seeks within the steps already plotted and advances one step at a time beyond them, so
// that the telemetry has no gap.
void PlaySession::goToGoal(std::unique_lock<std::mutex>& lock) {
  while (goal_ && !stopping_ && *goal_ != run_->steps()) {
    if (const std::int64_t jump = std::min(*goal_, plottedTo_); *goal_ < run_->steps() || jump > run_->steps()) {
      const std::int64_t from = run_->steps();
      withRun(lock, [&](Run& run) { run.seek(jump); });
      if (run_->steps() != from) continue;
    }
    progress_.catchingUp = static_cast<double>(run_->steps()) / static_cast<double>(std::max<std::int64_t>(*goal_, 1));
    if (run_->steps() % stepsPerSecond == 0) announce();
    advance(lock);
  }
  goal_.reset();
  progress_.catchingUp.reset();
}

bool PlaySession::catchUp(std::unique_lock<std::mutex>& lock) {
  double done = 0;
  for (int steps = 1; done < 1 && !isInterrupted(); ++steps) {
    withRun(lock, [&](Run& run) { done = run.catchUpOneStep(); });
    if (steps % stepsPerSecond != 0) continue;
    progress_.catchingUp = done;
    announce();
  }
  progress_.catchingUp.reset();
  return !isInterrupted();
}

void PlaySession::submitEvents(std::unique_lock<std::mutex>& lock) {
  if (inbox_.empty() || !catchUp(lock)) return;
  const std::optional<Assets> assets = std::exchange(assets_, {});
  std::deque<std::variant<Input, Edit>> events = std::exchange(inbox_, {});
  std::vector<Recording> takes;
  withRun(lock, [&](Run& run) {
    if (assets) run.addAssets(*assets);
    for (auto& event : events) run.submit(std::move(event));
    takes = run.takeOldTakes();
  });
  if (!takes.empty()) events_.clear();
  if (!takes.empty()) plottedTo_ = std::min(plottedTo_, run_->steps());
  std::ranges::move(takes, std::back_inserter(oldTakes_));
}

void PlaySession::publish(std::unique_lock<std::mutex>& lock) {
  Progress now;
  std::shared_ptr<const Frame> shown;
  withRun(lock, [&, overlay = overlay_](Run& run) {
    Frame frame = view_->frame();
    if (overlay.any() && run.simulation()) addPhysicsOverlay(frame.lines, *run.simulation(), overlay);
    shown = std::make_shared<const Frame>(std::move(frame));
    now = {run.steps(),      run.recordedSteps(), {},
           run.divergence(), run.isReplaying(),   run.isFull() && !run.isReplaying()};
  });
  if (goal_) now.replaying = *goal_ < now.recorded;
  progress_ = now;
  // Only this thread changes the log, so it can be read without `runMutex_`.
  const EventLog& log = run_->log();
  events_.resize(std::min(events_.size(), log.size()));
  events_.insert(events_.end(), log.begin() + std::ssize(events_), log.end());
  frame_ = std::move(shown);
  announce();
}

void PlaySession::loop() {
  using Clock = std::chrono::steady_clock;
  Clock::time_point due = Clock::now();
  std::unique_lock lock(mutex_);
  for (publish(lock); !stopping_;) {
    stale_ = false;
    if (mixer_ && goal_) mixer_->silence();
    if (goal_) {
      goToGoal(lock);
      publish(lock);
    }
    submitEvents(lock);
    if (isInterrupted()) continue;
    const int steps = paused_ ? std::exchange(stepsOwed_, 0) : static_cast<int>(std::max(speed_, 1.0));
    const auto interval = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(stepSeconds / std::min(paused_ ? 1 : speed_, 1.0)));
    for (int i = 0; i < steps && !isInterrupted(); ++i) {
      advance(lock);
      sound(lock);
    }
    if (overlay_.any() || wantsTraffic_) catchUp(lock);
    if (isInterrupted()) continue;
    publish(lock);
    // Limit the backlog to six intervals: a slow machine then slows the run down, and does not race to catch up later.
    due = std::max(due + interval, Clock::now() - 6 * interval);
    wake_.wait_until(lock, due, [&] { return isInterrupted(); });
    if (!paused_) continue;
    if (mixer_) mixer_->silence();
    wake_.wait(lock, [&] { return isInterrupted() || !paused_ || stale_; });
    due = Clock::now();
  }
}

}  // namespace grouser
