#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "simcore/sim/recording/run.h"
#include "simcore/sim/telemetry.h"
#include "simcore/view/physics_overlay.h"
#include "simcore/view/run_view.h"

namespace grouser {

/// One press of Play: a Run on a thread of its own, in real time. Destroying it discards all that was simulated.
class PlaySession : public QObject {
  Q_OBJECT

 public:
  /// Where it stands on its timeline.
  struct Progress {
    std::int64_t step = 0;
    std::int64_t recorded = 0;         ///< The end of the timeline.
    std::optional<double> catchingUp;  ///< The share that is done, while it simulates up to a moment as fast as it can.
    std::optional<std::int64_t> divergence;
    bool replaying = false;
    bool full = false;
  };

  /// A recording with steps is replayed.
  PlaySession(Recording recording, const ModelLibrary& models);
  ~PlaySession() override;

  /// Ends its thread, so that the recording and the old takes change no more.
  void finish();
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
  /// A replay shows these, and the traffic's report, only by catching up, which takes time.
  void setOverlay(const PhysicsOverlay& overlay, bool wantsTraffic);
  /// Whose readings are taken. None stands for the player.
  void watch(Id vehicle);

  /// The frame to show, or null before the first.
  std::shared_ptr<const Frame> takeFrame();
  Progress progress() const;
  /// What a step takes, averaged over the last half second.
  double secondsPerStep() const;
  Recording recording() const;
  /// The recordings as they were before each takeover since the last call.
  std::vector<Recording> takeOldTakes();
  /// Calls `read` while the simulation's thread is kept from changing them.
  void withTelemetry(const std::function<void(const Telemetry&)>& read) const;

 Q_SIGNALS:
  /// Not sent again until the frame has been taken, so a slow renderer drops frames and builds no backlog.
  void frameReady();

 private:
  void loop();
  void change(const std::function<void()>& work);
  bool isInterrupted() const { return stopping_ || goal_; }
  // These are called with `mutex_` held, and let go of it while they work.
  void goToGoal(std::unique_lock<std::mutex>& lock);
  /// Returns false if it was interrupted.
  bool catchUp(std::unique_lock<std::mutex>& lock);
  void submitEvents(std::unique_lock<std::mutex>& lock);
  void advance(std::unique_lock<std::mutex>& lock);
  /// Runs `work` on the run, holding its lock in place of the other.
  void withRun(std::unique_lock<std::mutex>& lock, const std::function<void(Run&)>& work);
  void publish(std::unique_lock<std::mutex>& lock);
  void announce();

  mutable std::mutex runMutex_;  ///< Guards the run. It is never taken while `mutex_` is held.
  mutable std::optional<Run> run_;
  std::optional<RunView> view_;

  mutable std::mutex mutex_;  ///< Guards all below.
  std::condition_variable wake_;
  bool paused_ = false;
  bool stopping_ = false;
  bool announced_ = false;
  bool stale_ = false;  ///< Something has changed that a paused run must show.
  int stepsOwed_ = 0;
  double secondsPerStep_ = 0;
  double speed_ = 1;
  bool scrubbing_ = false;  ///< From a move of the timeline until play goes on. The controls do nothing meanwhile.
  std::optional<std::int64_t> goal_;  ///< Where the timeline has been moved to, until the run is there.
  Progress progress_;
  std::deque<std::variant<Input, Edit>> inbox_;
  Input input_;             ///< The last that the user gave.
  bool inputSent_ = false;  ///< And whether the run has it.
  std::optional<Assets> assets_;
  PhysicsOverlay overlay_;
  bool wantsTraffic_ = false;
  Id watched_;
  Telemetry telemetry_;
  std::int64_t plottedTo_ = 0;  ///< The step that `telemetry_` has reached.
  std::vector<Recording> oldTakes_;
  std::shared_ptr<const Frame> frame_;
  std::thread thread_;
};

}  // namespace grouser
