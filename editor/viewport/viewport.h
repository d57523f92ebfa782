// The widget that shows the 3D view.
#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>
#include <functional>
#include <memory>

#include "editor/play/bindings.h"
#include "editor/tools/tool.h"
#include "editor/viewport/draw_counts.h"
#include "editor/viewport/quality.h"
#include "editor/viewport/resolution_governor.h"

class QMouseEvent;

namespace grouser {

class Renderer;

/// Handles camera navigation itself, and passes the left mouse button and the keys on as signals.
class Viewport : public QWidget {
  Q_OBJECT

 public:
  /// `source` is asked for a frame each time one is drawn.
  explicit Viewport(std::function<Frame()> source);
  ~Viewport() override;

  /// Schedules a redraw. Several calls before the next frame cause only one.
  void refresh();
  /// Whether another frame is due.
  bool isDrawing() const { return redraw_.isActive(); }
  void takeFocus();
  /// With none, it is automatic: it suits the renderer, and a moving picture may be drawn with fewer pixels.
  void setQuality(std::optional<Quality> quality);
  /// The share of the pixels each way that the last frame's scene had.
  double resolution() const { return resolution_; }
  QWindow* surface() const { return window_; }
  QImage capture();
  /// The time to build and draw a frame, averaged over the last few.
  double frameSeconds() const { return frameSeconds_; }
  std::int64_t framesDrawn() const { return framesDrawn_; }
  DrawCounts drawCounts() const;

  const Camera& camera() const { return camera_; }
  void setCamera(const Camera& camera);
  /// Returns to the camera that the frames carry (the follow camera), after the user has moved the view away from it.
  void follow();
  bool follows() const { return following_; }
  /// While `steering` and `follows()`, the right button and the wheel emit `steered` instead of moving the camera.
  void setSteering(bool steering) { steering_ = steering; }
  /// Sets the keys that are bound for play. They reach the view even if the keyboard layout makes one a shortcut.
  void setPlayKeys(HeldKeys keys) { playKeys_ = std::move(keys); }
  Pointer pointerAt(const QPointF& position) const;
  /// Accepts a drag of files, or of "grouser:KEY" URLs for catalogue items. A drop emits `filesDropped` at `position`.
  bool takeDrop(QDropEvent& event, const QPointF& position);

 Q_SIGNALS:
  void pressed(const grouser::Pointer& pointer);
  void moved(const grouser::Pointer& pointer);
  void released();
  void left();
  /// The right button was clicked, and not dragged.
  void menuWanted(const grouser::Pointer& pointer);
  void toolKeyPressed(grouser::ToolKey key);
  /// Keys that fly the camera are not in `keys`.
  void keysChanged(const grouser::HeldKeys& keys);
  void steered(const grouser::Vec2& drag, double notches);
  void filesDropped(const QStringList& paths, const grouser::Pointer& pointer);

 protected:
  bool event(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  enum class Drag { None, Tool, Orbit, Pan, Look, Steer };

  /// A frame that is `complete` takes no shortcuts.
  void draw(bool complete);
  bool steers() const { return steering_ && following_ && frame_.camera; }
  void handleMouse(const QMouseEvent& event);
  void handleWheel(const QWheelEvent& event);
  bool claimsKey(const QKeyEvent& event) const;
  void handleKey(const QKeyEvent& event);

  std::function<Frame()> source_;
  QWindow* window_;
  QWidget* container_;
  std::unique_ptr<Renderer> renderer_;
  QTimer redraw_;
  QElapsedTimer sinceDraw_;
  double dragged_ = 0;  ///< Pixels that the pointer has moved since a button went down, or infinity after a flight.
  double frameSeconds_ = 0;
  std::int64_t framesDrawn_ = 0;
  Frame frame_;
  Camera camera_;
  bool following_ = true;
  bool steering_ = false;
  Quality quality_ = Quality::Low;
  std::optional<ResolutionGovernor> governor_;
  double resolution_ = 1;
  Camera drawnCamera_;
  QTimer stillness_;  ///< Runs while the picture counts as moving.
  Drag drag_ = Drag::None;
  Qt::MouseButton dragButton_ = Qt::NoButton;
  QPointF lastPosition_;
  HeldKeys keys_;
  HeldKeys playKeys_;
};

}  // namespace grouser
