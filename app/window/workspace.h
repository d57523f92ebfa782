// Connects the document, the tools, the play session and the viewport. It routes mouse and key input to the active tool
// or to play, and chooses the frame to draw.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <memory>

#include "app/window/player_controls.h"
#include "editor/document/asset_watcher.h"
#include "editor/play/play_session.h"
#include "editor/play/takes.h"
#include "editor/tools/bind_tool.h"
#include "editor/tools/car_tool.h"
#include "editor/tools/overlays.h"
#include "editor/tools/road_tool.h"
#include "editor/tools/scatter_tool.h"
#include "editor/tools/select_tool.h"
#include "editor/tools/terrain_tool.h"
#include "editor/viewport/viewport.h"

namespace grouser {

enum class ToolKind { Select, Road, Car, Bind, Terrain, Scatter };

inline constexpr std::array playSpeeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

/// Implemented in workspace.cpp and, for play, in workspace_play.cpp.
class Workspace : public QObject {
  Q_OBJECT

 public:
  /// The caller puts `viewport()` into a window, which then owns it.
  Workspace();

  Document& document() { return document_; }
  Viewport* viewport() const { return viewport_; }
  BindTool& bindTool() { return bind_; }
  RoadTool& roadTool() { return road_; }
  SelectTool& selectTool() { return select_; }
  TerrainTool& terrainTool() { return terrain_; }
  ScatterTool& scatterTool() { return scatter_; }
  /// The overlay switches in effect. The road tool has a separate set.
  Overlays& overlays() { return overlays_[toolKind_ == ToolKind::Road && !play_]; }
  /// Grows or shrinks the active brush by `notches` steps. In a tool without a brush, resizes the waypoints' dots.
  void resizeBrush(int notches);
  PhysicsOverlay physicsOverlay;
  const Bindings& bindings() const { return bindings_; }
  void setBindings(Bindings bindings) { bindings_ = std::move(bindings); }
  bool showsHud = true;
  bool showsStatistics = false;

  ToolKind toolKind() const { return toolKind_; }
  void setTool(ToolKind kind);
  void chooseSlot(const RigSlot& slot);
  /// Looks along `direction` from far off with a narrow field of view, which approximates an orthographic view.
  void viewAlong(const Vec3& direction);
  void toggleTestStand();
  AssetWatcher& assetWatcher() { return watcher_; }
  void sendKey(ToolKey key);
  void focus();
  /// Moves the camera back if the selection lies outside the view.
  void reveal();
  void lookAt(const Vec3& place);
  /// Where something new goes: on the ground in the middle of the view, beside whatever stands there.
  Vec3 placeInView() const;

  bool isPlaying() const { return play_ != nullptr; }
  bool isPaused() const { return play_ && play_->isPaused(); }
  void play();
  void togglePause();
  void stop();
  void stepOnce();
  void scrubTo(std::int64_t step);
  double speed() const { return speed_; }
  void setSpeed(double speed);
  /// Replays a recording. Edits made to the level since it was recorded are applied at the end of the replay.
  void replay(Recording recording);
  bool hasRun() const { return play_ || lastRun_; }
  const Takes& takes() const { return takes_; }
  /// Puts an old take on the timeline, paused at its start. The take that it replaces is kept, unless `discarded`.
  void showTake(int number, bool discarded = false);
  /// The run that is playing, or else the last.
  std::optional<Recording> lastRun() const { return play_ ? play_->recording() : lastRun_; }
  Telemetry telemetry() const;
  /// The telemetry of the last run that was stopped.
  const Telemetry& lastTelemetry() const { return lastTelemetry_; }
  const PlaySession* playSession() const { return play_.get(); }
  /// The last frame of play, or null.
  const std::shared_ptr<const Frame>& playFrame() const { return playFrame_; }

  /// The help text for the status line.
  std::string hint() const;
  /// Redraws the viewport and emits `changed`.
  void refresh();

 Q_SIGNALS:
  void changed();
  /// A tool's settings were changed from outside their form, such as by a shortcut.
  void optionsChanged();

 private:
  Tool& tool();
  const Tool& tool() const { return const_cast<Workspace*>(this)->tool(); }
  Frame frame();
  void clickInPlay(const Pointer& pointer);
  void connectViewport();
  void startOver();
  void sendInput();
  void collectOldTakes();
  void frameBindSubject();
  void begin(Recording recording);
  void addPlayOverlays(Frame& shown);
  void addStatistics(Frame& shown) const;
  std::string playHint() const;

  Document document_;
  AssetWatcher watcher_{document_};
  QTimer toolTimer_;  ///< Runs while the tool is animated.
  QElapsedTimer toolClock_;
  SelectTool select_{document_};
  RoadTool road_{document_};
  CarTool car_{document_};
  BindTool bind_{document_};
  TerrainTool terrain_{document_};
  ScatterTool scatter_{document_};
  ToolKind toolKind_ = ToolKind::Select;
  Viewport* viewport_;
  std::array<Overlays, 2> overlays_{Overlays(), Overlays{true, true, true, true}};
  Camera levelCamera_;  ///< The camera to restore after the Bind tool or play.
  Id boundAsset_;
  std::unique_ptr<PlaySession> play_;
  std::shared_ptr<const Frame> playFrame_;
  double speed_ = 1;
  std::optional<Recording> lastRun_;
  Takes takes_;
  Telemetry lastTelemetry_;
  Bindings bindings_ = Bindings::load();
  std::optional<PlayerControls> controls_;  ///< Empty outside play.
};

}  // namespace grouser
