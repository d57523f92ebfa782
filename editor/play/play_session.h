#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "editor/play/history.h"
#include "simcore/world/physics_overlay.h"
#include "simcore/world/recording.h"
#include "simcore/world/telemetry.h"

namespace grouser {

/// One press of Play: a Run on a thread of its own, in real time. Destroying it discards all that was simulated.
class PlaySession : public QObject {
  Q_OBJECT

 public:
  /// Where it stands on its timeline.
  struct Progress {
    std::int64_t step = 0;             ///< Of the simulation.
    std::int64_t recorded = 0;         ///< The end of the timeline.
    std::optional<std::int64_t> goal;  ///< What it is simulating up to, as fast as it can.
    std::optional<std::int64_t> divergence;
    bool replaying = false;
    bool full = false;
  };

  /// A recording with steps is replayed.
  PlaySession(Recording recording, const ModelLibrary& models);
  ~PlaySession() override;

  void setPaused(bool paused);
  bool isPaused() const { return paused_; }
  /// Pauses, and takes one step.
  void stepOnce();
  /// Simulated seconds to a real one.
  void setSpeed(double speed);
  /// Pauses, and shows a moment of the timeline. Whatever is done next goes on from there.
  void scrubTo(std::int64_t step);

  /// In a replay, only a touch of the driving controls counts, and it takes over.
  void setInput(const Input& input);
  void applyEdit(const Edit& edit, const Assets& assets);
  void setOverlay(const PhysicsOverlay& overlay);
  /// Whose readings are taken. None stands for the player.
  void watch(Id vehicle);

  /// The frame to show, or null before the first.
  std::shared_ptr<const Frame> takeFrame();
  Progress progress() const;
  /// What a step takes, averaged over the last half second.
  double secondsPerStep() const;
  Recording recording() const;
  /// Calls `read` while the simulation's thread is kept from changing them.
  void withTelemetry(const std::function<void(const Telemetry&)>& read) const;

 Q_SIGNALS:
  /// Not sent again until the frame has been taken, so a slow renderer drops frames and builds no backlog.
  void frameReady();

 private:
  void loop();
  void change(const std::function<void()>& work);
  void leaveScrubbing();
  void catchUp(std::unique_lock<std::mutex>& lock);
  void advance();
  void publish(std::unique_lock<std::mutex>& lock);
  void announce();

  mutable std::mutex runMutex_;  ///< Guards the run. It is never taken while `mutex_` is held.
  std::optional<Run> run_;

  mutable std::mutex mutex_;  ///< Guards all below.
  std::condition_variable wake_;
  bool paused_ = false;
  bool stopping_ = false;
  bool announced_ = false;
  bool stale_ = false;  ///< Something has changed that a paused run must show.
  int stepsOwed_ = 0;
  double secondsPerStep_ = 0;
  double speed_ = 1;
  std::optional<std::int64_t> scrubbed_;
  Progress progress_;
  std::deque<std::variant<Input, Edit>> inbox_;
  Input input_;             ///< The last that the user gave.
  bool inputSent_ = false;  ///< And whether the run has it.
  std::optional<Assets> assets_;
  PhysicsOverlay overlay_;
  Id watched_;
  Telemetry telemetry_;
  FrameHistory history_;
  std::shared_ptr<const Frame> frame_;
  std::thread thread_;
};

}  // namespace grouser
