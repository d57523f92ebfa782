#include "editor/play/play_session.h"

#include <chrono>
#include <utility>

#include "simcore/world/simulation.h"

namespace grouser {

PlaySession::PlaySession(const Level& level, const ModelLibrary& models)
    : thread_([this, level, models] {
        Simulation simulation(level, models, {.threads = 0});
        run(simulation);
      }) {}

PlaySession::~PlaySession() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void PlaySession::setPaused(bool paused) {
  const std::scoped_lock lock(mutex_);
  paused_ = paused;
  wake_.notify_one();
}

void PlaySession::setInput(const Input& input) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(input_, input) != input) inbox_.push_back({0, input});
}

void PlaySession::applyEdit(const Edit& edit, const Assets& assets) {
  const std::scoped_lock lock(mutex_);
  inbox_.push_back({0, edit});
  assets_ = assets;
  wake_.notify_one();
}

std::shared_ptr<const Frame> PlaySession::takeFrame() {
  const std::scoped_lock lock(mutex_);
  announced_ = false;
  return frame_;
}

void PlaySession::run(Simulation& simulation) {
  using Clock = std::chrono::steady_clock;
  const auto stepTime = std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(stepSeconds));
  Clock::time_point due = Clock::now();
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    if (assets_) simulation.setAssets(*std::exchange(assets_, {}));
    for (Stamped& event : inbox_) simulation.submit({simulation.steps(), std::move(event.event)});
    inbox_.clear();
    const bool stepping = !paused_;
    lock.unlock();
    stepping ? simulation.step() : simulation.applyDueEvents();
    auto frame = std::make_shared<const Frame>(simulation.frame());
    lock.lock();
    frame_ = std::move(frame);
    if (!std::exchange(announced_, true))
      QMetaObject::invokeMethod(this, &PlaySession::frameReady, Qt::QueuedConnection);

    // A machine that cannot keep up slows the run down, and does not race to catch up later.
    due = std::max(due + stepTime, Clock::now() - 6 * stepTime);
    wake_.wait_until(lock, due, [&] { return stopping_; });
    if (!paused_) continue;
    wake_.wait(lock, [&] { return stopping_ || !paused_ || assets_; });
    due = Clock::now();
  }
}

}  // namespace grouser
