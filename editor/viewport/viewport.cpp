#include "editor/viewport/viewport.h"

#include <QBoxLayout>
#include <QGuiApplication>
#include <QMimeData>
#include <QMouseEvent>
#include <QWindow>
#include <utility>

#include "editor/play/key_positions.h"
#include "editor/tools/navigation.h"
#include "editor/tools/picking.h"
#include "editor/viewport/renderer.h"

namespace grouser {

namespace {

/// 1 while a key of the first pair is held, -1 for the second pair, and 0 for neither or both.
double axisOf(const HeldKeys& keys, std::pair<int, int> positive, std::pair<int, int> negative) {
  const auto held = [&](std::pair<int, int> pair) {
    return keys.contains(pair.first) || keys.contains(pair.second) ? 1 : 0;
  };
  return held(positive) - held(negative);
}

}  // namespace

Viewport::Viewport(std::function<Frame()> source) : source_(std::move(source)), window_(new QWindow) {
  window_->setSurfaceType(QSurface::OpenGLSurface);
  window_->setFormat(QSurfaceFormat::defaultFormat());
  window_->installEventFilter(this);
  container_ = QWidget::createWindowContainer(window_, this);
  container_->setFocusPolicy(Qt::NoFocus);
  container_->setAcceptDrops(true);
  container_->installEventFilter(this);
  setMinimumSize(320, 240);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(container_);
  // Use a timer and not a posted event, so that input is handled between slow frames.
  redraw_.setSingleShot(true);
  redraw_.setInterval(1);
  connect(&redraw_, &QTimer::timeout, this, [this] { draw(false); });
  stillness_.setSingleShot(true);
  stillness_.setInterval(250);
  connect(&stillness_, &QTimer::timeout, this, [this] {
    if (resolution_ < 1) refresh();
  });
  sinceDraw_.start();
}

// `renderer_` is a member, so it is destroyed before the child window. Qt 3D crashes in the other order.
Viewport::~Viewport() {
  window_->removeEventFilter(this);
  container_->removeEventFilter(this);
}

void Viewport::refresh() {
  if (!redraw_.isActive()) redraw_.start();
}

// Avoids focusing the container, which sometimes mistakes returning focus for a Tab and passes it on. Under Wayland a
// program cannot activate a window, so this widget takes the focus and receives the keys from the main window.
void Viewport::takeFocus() {
  QGuiApplication::platformName().startsWith("wayland") ? setFocus() : window_->requestActivate();
}

bool Viewport::event(QEvent* event) {
  constexpr std::array ofKeyboard{QEvent::ShortcutOverride, QEvent::KeyPress, QEvent::KeyRelease, QEvent::FocusOut};
  return (std::ranges::count(ofKeyboard, event->type()) > 0 && eventFilter(this, event)) || QWidget::event(event);
}

void Viewport::setQuality(std::optional<Quality> quality) {
  const Quality before = std::exchange(quality_, quality.value_or(automaticQuality()));
  if (quality_ != before) renderer_.reset();
  governor_ = quality ? std::nullopt : std::optional(ResolutionGovernor());
  refresh();
}

void Viewport::setCamera(const Camera& camera) {
  camera_ = camera;
  following_ = false;
  refresh();
}

void Viewport::follow() {
  following_ = true;
  refresh();
}

Pointer Viewport::pointerAt(const QPointF& position) const {
  return {camera_, {position.x(), position.y()}, {window_->width(), window_->height()}};
}

void Viewport::draw(bool complete) {
  if (!window_->isExposed()) return;
  if (!renderer_) renderer_ = std::make_unique<Renderer>(*window_, quality_);
  QElapsedTimer drawing;
  drawing.start();
  const std::optional<Camera> before = frame_.camera;
  if (!stillness_.isActive()) resolution_ = 1;  // The frame's statistics show it.
  const std::int64_t stepBefore = frame_.step;
  frame_ = source_();
  if (frame_.camera && following_) {
    camera_ = *frame_.camera;
  } else if (frame_.camera && before) {
    // A view that the user has moved still travels with the target.
    camera_.eye += frame_.camera->target - before->target;
    camera_.target += frame_.camera->target - before->target;
  }
  const double seconds = std::min(static_cast<double>(sinceDraw_.restart()) / 1000, 0.1);
  const Vec3 flight(axisOf(keys_, {Qt::Key_D, Qt::Key_Right}, {Qt::Key_A, Qt::Key_Left}),
                    axisOf(keys_, {Qt::Key_E, Qt::Key_PageUp}, {Qt::Key_Q, Qt::Key_PageDown}),
                    axisOf(keys_, {Qt::Key_W, Qt::Key_Up}, {Qt::Key_S, Qt::Key_Down}));
  const bool flying = drag_ == Drag::Look && flight != Vec3(0);
  if (flying) fly(camera_, flight * (keys_.contains(Qt::Key_Shift) ? 3.0 : 1.0), seconds);
  const bool moves =
      frame_.step != stepBefore || camera_.eye != drawnCamera_.eye || camera_.target != drawnCamera_.target;
  drawnCamera_ = camera_;
  resolution_ = governor_ && !complete && (moves || stillness_.isActive()) ? governor_->resolution() : 1;
  const double pixelScale = window_->devicePixelRatio();
  renderer_->draw(frame_, camera_, window_->size() * pixelScale, pixelScale, {resolution_, !complete});
  const double taken = 1e-9 * static_cast<double>(drawing.nsecsElapsed());
  frameSeconds_ += 0.2 * (taken - frameSeconds_);
  if (governor_ && moves && !complete) {
    governor_->note(taken);
    stillness_.start();
  }
  ++framesDrawn_;
  if (flying || renderer_->isSettling()) refresh();
}

DrawCounts Viewport::drawCounts() const { return renderer_ ? renderer_->counts() : DrawCounts(); }

QImage Viewport::capture() {
  draw(true);
  return renderer_ ? renderer_->capture() : QImage();
}

bool Viewport::eventFilter(QObject* watched, QEvent* event) {
  switch (event->type()) {
    case QEvent::Expose:
    case QEvent::Resize:
      refresh();
      return false;
    case QEvent::PlatformSurface:
      // Drop the renderer with the surface: closing a window destroys the surface long before the widgets.
      if (watched == window_ && static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
                                    QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed) {
        renderer_.reset();
      }
      return false;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove:
      if (watched == window_) handleMouse(*static_cast<QMouseEvent*>(event));
      return watched == window_;
    case QEvent::Wheel:
      handleWheel(*static_cast<QWheelEvent*>(event));
      return true;
    case QEvent::ShortcutOverride:
      if (!claimsKey(*static_cast<QKeyEvent*>(event))) return false;
      event->accept();
      return true;
    case QEvent::Leave:
      Q_EMIT left();
      return false;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
      handleKey(*static_cast<QKeyEvent*>(event));
      return true;
    case QEvent::FocusOut:
      Q_EMIT keysChanged(keys_ = {});
      return false;
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
      return takeDrop(*static_cast<QDropEvent*>(event), static_cast<QDropEvent*>(event)->position());
    default:
      return false;
  }
}

void Viewport::handleMouse(const QMouseEvent& event) {
  Pointer pointer = pointerAt(event.position());
  pointer.shift = event.modifiers() & Qt::ShiftModifier;
  pointer.control = event.modifiers() & Qt::ControlModifier;
  const QPointF step = event.position() - std::exchange(lastPosition_, event.position());
  if (event.type() != QEvent::MouseMove && !(event.modifiers() & Qt::AltModifier)) {
    const int key = -static_cast<int>(event.button());
    event.type() == QEvent::MouseButtonPress ? void(keys_.insert(key)) : void(keys_.erase(key));
    if (drag_ != Drag::Look) Q_EMIT keysChanged(keys_);
  }
  if (event.type() == QEvent::MouseButtonPress && (drag_ == Drag::None || event.button() == dragButton_)) {
    takeFocus();
    dragButton_ = event.button();
    dragged_ = 0;
    // Some desktops keep Alt+drag for themselves, so Shift and the middle button orbit too.
    if (dragButton_ == Qt::LeftButton) drag_ = event.modifiers() & Qt::AltModifier ? Drag::Orbit : Drag::Tool;
    if (dragButton_ == Qt::MiddleButton) drag_ = pointer.shift ? Drag::Orbit : Drag::Pan;
    if (dragButton_ == Qt::RightButton) drag_ = steers() ? Drag::Steer : Drag::Look;
    if (drag_ == Drag::Tool) Q_EMIT pressed(pointer);
    if (drag_ == Drag::Look) Q_EMIT keysChanged({});
  } else if (event.type() == QEvent::MouseButtonRelease && event.button() == dragButton_) {
    const Drag ended = std::exchange(drag_, Drag::None);
    if (ended == Drag::Tool) Q_EMIT released();
    Q_EMIT keysChanged(keys_);
    constexpr double clickPixels = 4;
    if (ended == Drag::Look && dragged_ < clickPixels) Q_EMIT menuWanted(pointer);
  } else if (drag_ == Drag::None || drag_ == Drag::Tool) {
    Q_EMIT moved(pointer);
  } else if (drag_ == Drag::Steer) {
    Q_EMIT steered({step.x(), step.y()}, 0);
  } else {
    Camera camera = camera_;
    dragged_ += step.manhattanLength();
    if (drag_ == Drag::Orbit) orbit(camera, {step.x(), step.y()});
    if (drag_ == Drag::Pan) pan(camera, {step.x(), step.y()}, pointer.screen);
    if (drag_ == Drag::Look) lookAround(camera, {step.x(), step.y()});
    setCamera(camera);
  }
}

void Viewport::handleWheel(const QWheelEvent& event) {
  if (steers()) return Q_EMIT steered(Vec2(0), event.angleDelta().y() / 120.0);
  const std::optional<Pick> hit =
      frame_.terrain && !frame_.camera ? pick(frame_, pointerAt(event.position()).ray()) : std::nullopt;
  Camera camera = camera_;
  zoom(camera, hit ? hit->point : camera.target, event.angleDelta().y() / 120.0);
  setCamera(camera);
}

bool Viewport::claimsKey(const QKeyEvent& event) const {
  // While flying the camera, claim every key: W, E and Q are also the gizmo's shortcuts.
  if (drag_ == Drag::Look) return true;
  const bool isChord = event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
  return !isChord && playKeys_.contains(keyByPosition(event));
}

void Viewport::handleKey(const QKeyEvent& event) {
  if (event.isAutoRepeat()) return;
  const int key = keyByPosition(event);
  if (event.type() == QEvent::KeyRelease) {
    keys_.erase(key);
  } else if (event.key() == Qt::Key_Escape) {
    Q_EMIT toolKeyPressed(ToolKey::Escape);
  } else if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
    keys_.insert(key);
    Q_EMIT toolKeyPressed(ToolKey::Enter);
  } else {
    keys_.insert(key);
  }
  if (drag_ != Drag::Look) Q_EMIT keysChanged(keys_);
  if (drag_ != Drag::Look) return;
  following_ = false;
  dragged_ = infinity;
  if (!redraw_.isActive()) sinceDraw_.restart();
  refresh();
}

bool Viewport::takeDrop(QDropEvent& event, const QPointF& position) {
  QStringList paths;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
    if (url.scheme() == "grouser") paths << "grouser:" + url.path();
  }
  if (paths.isEmpty()) return false;
  event.acceptProposedAction();
  if (event.type() != QEvent::Drop) return true;
  // Defer the signal: a dialog opened during the drop would block the program that the files came from.
  QTimer::singleShot(0, this, [this, paths, pointer = pointerAt(position)] { Q_EMIT filesDropped(paths, pointer); });
  return true;
}

}  // namespace grouser
