// Runs the simulation in real time on its own thread, with pause, single steps, scrubbing and replay.
#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "editor/sound/mixer.h"
#include "simcore/sim/recording/run.h"
#include "simcore/sim/telemetry.h"
#include "simcore/view/physics_overlay.h"
#include "simcore/view/run_view.h"

namespace grouser {

/// Lasts from Play to Stop. Destroying the session discards everything that was simulated.
class PlaySession : public QObject {
  Q_OBJECT

 public:
  /// The session's position on its timeline.
  struct Progress {
    std::int64_t step = 0;
    std::int64_t recorded = 0;         ///< The end of the timeline.
    std::optional<double> catchingUp;  ///< The fraction done, while simulating up to a step at full speed.
    std::optional<std::int64_t> divergence;
    bool replaying = false;
    bool full = false;
  };

  /// Starts the run. If `recording` already has steps, they are replayed.
  PlaySession(Recording recording, const ModelLibrary& models, bool paused = false);
  ~PlaySession() override;

  /// Stops the simulation thread, so that the recording and the old takes no longer change.
  void finish();
  void setPaused(bool paused);
  bool isPaused() const { return paused_; }
  /// Pauses, and takes one step.
  void stepOnce();
  /// `speed` is in simulated seconds per real second.
  void setSpeed(double speed);
  /// Pauses and seeks to `step`. Play resumes from there.
  void scrubTo(std::int64_t step);

  /// Passes on the player's input. A replay ignores it until a driving control is touched, which takes over the run.
  void setInput(const Input& input);
  void applyEdit(const Edit& edit, const Assets& assets);
  /// Requests the physics overlay and the traffic report. A replay must simulate up to its current step to show either,
  /// which takes time.
  void setOverlay(const PhysicsOverlay& overlay, bool wantsTraffic);
  /// Switches the sound on, or with nothing, off. `view` is where it is heard from in a level with no player.
  void listen(const std::optional<Camera>& view);
  /// Sets the vehicle whose telemetry is recorded. A null id means the player.
  void watch(Id vehicle);

  /// The frame to show, or null before the first.
  std::shared_ptr<const Frame> takeFrame();
  Progress progress() const;
  /// The real time that a step takes, as a moving average over about 30 steps.
  double secondsPerStep() const;
  Recording recording() const;
  /// Returns the recordings that takeovers have set aside since the last call, each as it was before its takeover.
  std::vector<Recording> takeOldTakes();
  /// Calls `read` with the telemetry locked against the simulation thread.
  void withTelemetry(const std::function<void(const Telemetry&)>& read) const;
  /// The same, for the events that the run is known to have.
  void withEvents(const std::function<void(const EventLog&)>& read) const;

 Q_SIGNALS:
  /// Not sent again until the frame has been taken, so a slow renderer drops frames and builds no backlog.
  void frameReady();

 private:
  void loop();
  void change(const std::function<void()>& work);
  bool isInterrupted() const { return stopping_ || goal_; }
  // These are called with `mutex_` held through `lock`, and release it while they work.
  void goToGoal(std::unique_lock<std::mutex>& lock);
  /// Returns false if it was interrupted.
  bool catchUp(std::unique_lock<std::mutex>& lock);
  void submitEvents(std::unique_lock<std::mutex>& lock);
  void advance(std::unique_lock<std::mutex>& lock);
  /// Releases `lock`, calls `work` with `runMutex_` held, and takes `lock` again.
  void withRun(std::unique_lock<std::mutex>& lock, const std::function<void(Run&)>& work);
  void publish(std::unique_lock<std::mutex>& lock);
  void announce();
  /// Plays the step that has just been taken. Only the simulation thread calls it.
  void sound(std::unique_lock<std::mutex>& lock);

  mutable std::mutex runMutex_;  ///< Guards the run. It is never taken while `mutex_` is held.
  mutable std::optional<Run> run_;
  std::optional<RunView> view_;
  std::optional<Mixer> mixer_;  ///< Only the simulation thread uses it.

  mutable std::mutex mutex_;  ///< Guards all below.
  std::condition_variable wake_;
  bool paused_ = false;
  bool stopping_ = false;
  bool announced_ = false;
  bool stale_ = false;  ///< Something has changed that a paused run must show.
  int stepsOwed_ = 0;
  double secondsPerStep_ = 0;
  double speed_ = 1;
  bool scrubbing_ = false;            ///< True from a seek until play resumes. Input is ignored meanwhile.
  std::optional<std::int64_t> goal_;  ///< The step to seek to. Cleared when the run reaches it.
  Progress progress_;
  std::deque<std::variant<Input, Edit>> inbox_;
  Input input_;             ///< The user's latest input.
  bool inputSent_ = false;  ///< Whether `input_` has been queued for the run.
  std::optional<Assets> assets_;
  PhysicsOverlay overlay_;
  bool wantsTraffic_ = false;
  Id watched_;
  Telemetry telemetry_;
  EventLog events_;  ///< A copy of the run's.
  std::optional<Camera> listener_;
  std::int64_t plottedTo_ = 0;  ///< The step that `telemetry_` has reached.
  std::vector<Recording> oldTakes_;
  std::shared_ptr<const Frame> frame_;
  std::thread thread_;
};

}  // namespace grouser
