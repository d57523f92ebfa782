#include "editor/play/play_session.h"

#include <chrono>
#include <future>

namespace grouser {

namespace {

/// Without what only points the view or the turret.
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

PlaySession::PlaySession(Recording recording, const ModelLibrary& models) {
  progress_ = {.recorded = recording.steps, .replaying = recording.steps > 0};
  std::promise<void> begun;
  const std::future<void> locked = begun.get_future();
  thread_ = std::thread([this, begun = std::move(begun), start = std::move(recording), library = models]() mutable {
    {
      const std::scoped_lock lock(runMutex_);
      begun.set_value();
      run_.emplace(std::move(start), std::move(library), 0);
    }
    loop();
  });
  locked.wait();  // So that nobody asks for the recording before there is one.
}

PlaySession::~PlaySession() {
  change([this] { stopping_ = true; });
  thread_.join();
}

void PlaySession::change(const std::function<void()>& work) {
  const std::scoped_lock lock(mutex_);
  work();
  wake_.notify_one();
}

void PlaySession::leaveScrubbing() {
  if (scrubbed_) progress_.goal = std::exchange(scrubbed_, {});
  progress_.replaying = progress_.goal.value_or(progress_.step) < progress_.recorded;
  stale_ = true;
}

void PlaySession::setPaused(bool paused) {
  change([&] {
    paused_ = paused;
    if (!paused) leaveScrubbing();
  });
}

void PlaySession::stepOnce() {
  change([&] {
    paused_ = true;
    leaveScrubbing();
    ++stepsOwed_;
  });
}

void PlaySession::setSpeed(double speed) {
  change([&] { speed_ = speed; });
}

void PlaySession::scrubTo(std::int64_t step) {
  change([&] {
    paused_ = true;
    // What was touched during a pause would otherwise take over from the moment that is chosen.
    std::erase_if(inbox_, [](const auto& event) { return std::holds_alternative<Input>(event); });
    inputSent_ = false;
    const std::shared_ptr<const Frame> shown = history_.at(std::min(step, progress_.recorded));
    // What has not been simulated yet has no frame to show, and stored frames have no overlays.
    const bool known = shown && !overlay_.any() &&
                       step <= std::max(progress_.step, history_.at(progress_.recorded)->step) &&
                       step < progress_.recorded;
    scrubbed_ = known ? shown->step : std::clamp<std::int64_t>(step, 0, progress_.recorded);
    progress_.goal.reset();
    if (!known) return leaveScrubbing();
    frame_ = shown;
    announce();
  });
}

void PlaySession::setInput(const Input& input) {
  change([&] {
    const bool touched = drivingPart(input) != Input();
    const bool changed = std::exchange(input_, input) != input;
    if (scrubbed_ || (progress_.replaying && !touched)) return void(inputSent_ = false);
    if (changed || !inputSent_) inbox_.emplace_back(input);
    inputSent_ = true;
  });
}

void PlaySession::applyEdit(const Edit& edit, const Assets& assets) {
  change([&] {
    leaveScrubbing();
    inbox_.emplace_back(edit);
    assets_ = assets;
  });
}

void PlaySession::setOverlay(const PhysicsOverlay& overlay) {
  change([&] {
    if (std::exchange(overlay_, overlay) != overlay) leaveScrubbing();
  });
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

void PlaySession::withTelemetry(const std::function<void(const Telemetry&)>& read) const {
  const std::scoped_lock lock(mutex_);
  read(telemetry_);
}

void PlaySession::announce() {
  if (!std::exchange(announced_, true)) QMetaObject::invokeMethod(this, &PlaySession::frameReady, Qt::QueuedConnection);
}

// Only this thread changes the run, so it may read it without the lock.
void PlaySession::advance() {
  const auto start = std::chrono::steady_clock::now();
  {
    const std::scoped_lock lock(runMutex_);
    run_->step();
  }
  Simulation& simulation = run_->simulation();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::unique_lock lock(mutex_);
  secondsPerStep_ += (taken.count() - secondsPerStep_) / 30;
  const Id vehicle = simulation.actor(watched_) ? watched_ : simulation.level().settings().player;
  if (vehicle != telemetry_.vehicle) telemetry_ = Telemetry(vehicle);
  telemetry_.read(simulation);
  progress_.step = simulation.steps();
  if (run_->isFull() || !history_.wants(simulation.steps())) return;
  lock.unlock();
  auto frame = std::make_shared<const Frame>(simulation.frame());
  lock.lock();
  history_.add(std::move(frame));
}

void PlaySession::catchUp(std::unique_lock<std::mutex>& lock) {
  while (progress_.goal && !stopping_ && *progress_.goal != run_->simulation().steps()) {
    const bool beyond = *progress_.goal < run_->simulation().steps();
    if (run_->simulation().steps() % stepsPerSecond == 0) announce();
    lock.unlock();
    if (beyond) {
      const std::scoped_lock held(runMutex_);
      run_->rewind();
      run_->simulation().frame();  // So that it leaves its marks on the ground again.
    } else {
      advance();
    }
    lock.lock();
  }
  progress_.goal.reset();
}

void PlaySession::publish(std::unique_lock<std::mutex>& lock) {
  const PhysicsOverlay overlay = overlay_;
  lock.unlock();
  Frame frame = run_->simulation().frame();
  if (overlay.any()) addPhysicsOverlay(frame.lines, run_->simulation(), overlay);
  auto shown = std::make_shared<const Frame>(std::move(frame));
  lock.lock();
  progress_ = {shown->step,
               run_->recordedSteps(),
               progress_.goal,
               run_->divergence(),
               progress_.goal.value_or(shown->step) < run_->recordedSteps(),
               run_->isFull()};
  if (shown->step == 0) history_.add(shown);
  if (!scrubbed_ && !progress_.goal) frame_ = std::move(shown);
  announce();
}

void PlaySession::loop() {
  using Clock = std::chrono::steady_clock;
  Clock::time_point due = Clock::now();
  std::unique_lock lock(mutex_);
  for (publish(lock); !stopping_;) {
    stale_ = false;
    catchUp(lock);
    if (stopping_) return;
    const std::optional<Assets> assets = std::exchange(assets_, {});
    std::deque<std::variant<Input, Edit>> events = std::exchange(inbox_, {});
    if (!events.empty()) history_.dropAfter(run_->simulation().steps());
    const int steps = paused_ ? std::exchange(stepsOwed_, 0) : static_cast<int>(std::max(speed_, 1.0));
    const auto interval = std::chrono::duration_cast<Clock::duration>(
        std::chrono::duration<double>(stepSeconds / std::min(paused_ ? 1 : speed_, 1.0)));
    lock.unlock();
    {
      const std::scoped_lock held(runMutex_);
      if (assets) run_->addAssets(*assets);
      for (auto& event : events) run_->submit(std::move(event));
      run_->simulation().applyDueEvents();
    }
    for (int i = 0; i < steps; ++i) advance();
    lock.lock();
    publish(lock);
    // A machine that cannot keep up slows the run down, and does not race to catch up later.
    due = std::max(due + interval, Clock::now() - 6 * interval);
    wake_.wait_until(lock, due, [&] { return stopping_; });
    if (!paused_) continue;
    wake_.wait(lock, [&] { return stopping_ || !paused_ || stale_; });
    due = Clock::now();
  }
}

}  // namespace grouser
