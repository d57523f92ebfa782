// The editor's Play: starting, pausing and scrubbing a run, the player's controls, and the runs and takes that are
// kept.
#pragma once

#include <QObject>
#include <memory>

#include "app/window/player_controls.h"
#include "app/window/preferences.h"
#include "editor/document/document.h"
#include "editor/play/play_session.h"
#include "editor/play/takes.h"
#include "editor/tools/overlays.h"
#include "editor/viewport/viewport.h"

namespace grouser {

inline constexpr std::array playSpeeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

class PlayMode : public QObject {
  Q_OBJECT

 public:
  PlayMode(Document& document, Viewport& viewport);

  bool isPlaying() const { return session_ != nullptr; }
  bool isPaused() const { return session_ && session_->isPaused(); }
  void play();
  void togglePause();
  void stop();
  void stepOnce();
  void scrubTo(std::int64_t step);
  double speed() const { return speed_; }
  void setSpeed(double speed);
  /// Null outside play.
  const PlaySession* session() const { return session_.get(); }
  /// The last frame of play, or null.
  const std::shared_ptr<const Frame>& frame() const { return frame_; }

  /// Replays a recording. Edits made to the level since it was recorded are applied at the end of the replay.
  void replay(Recording recording);
  bool hasRun() const { return session_ || lastRun_; }
  /// The run that is playing, or else the last.
  std::optional<Recording> lastRun() const { return session_ ? session_->recording() : lastRun_; }
  const Takes& takes() const { return takes_; }
  /// Puts an old take on the timeline, paused at its start. The take that it replaces is kept, unless `discarded`.
  void showTake(int number, bool discarded = false);
  Telemetry telemetry() const;
  /// The telemetry of the last run that was stopped.
  const Telemetry& lastTelemetry() const { return lastTelemetry_; }
  /// Stops, and drops all runs and takes, as when another level is opened.
  void forgetRuns();

  const Bindings& bindings() const { return bindings_; }
  void setBindings(Bindings bindings) { bindings_ = std::move(bindings); }
  // These three are only for use during play.
  /// With Ctrl, or during a pause, selects what is under the pointer and has the overlays follow it.
  void click(const Pointer& pointer, Overlays& overlays);
  /// Also tells the simulation which overlays its next frames must hold.
  void addHudAndCaptions(Frame& shown, const Overlays& overlays);
  /// The help text for the status line.
  std::string hint() const;

  PhysicsOverlay physicsOverlay;
  bool showsHud = true;
  bool hasSound = Preferences().hasSound();

 Q_SIGNALS:
  void aboutToBegin();
  void stopped();
  void changed();

 private:
  void begin(Recording recording);
  void sendInput();
  void collectOldTakes();

  Document& document_;
  Viewport& viewport_;
  std::unique_ptr<PlaySession> session_;
  std::shared_ptr<const Frame> frame_;
  double speed_ = 1;
  std::optional<Recording> lastRun_;
  Takes takes_;
  Telemetry lastTelemetry_;
  Bindings bindings_ = Bindings::load();
  std::optional<PlayerControls> controls_;  ///< Empty outside play.
};

}  // namespace grouser
