#include "app/window/workspace.h"

#include "editor/document/commands.h"
#include "editor/play/hud.h"
#include "editor/tools/picking.h"
#include "simcore/base/text.h"

namespace grouser {

Workspace::Workspace() : viewport_(new Viewport([this] { return frame(); })) {
  connect(&document_, &Document::replaced, this, &Workspace::startOver);
  connect(&document_, &Document::selectionChanged, this, [this] {
    if (toolKind_ == ToolKind::Bind && document_.selectedAsset() != boundAsset_) {
      document_.selectedAsset() ? frameBindSubject() : setTool(ToolKind::Select);
    }
    refresh();
  });
  connect(&document_, &Document::edited, this, [this](const Edit& edit) {
    if (play_ && !edit.empty()) play_->applyEdit(edit, document_.models().assets());
    for (const Change& change : edit.changes) {
      const auto* before = valueAs<AssetEntry>(change.before);
      const auto* after = valueAs<AssetEntry>(change.after);
      if (toolKind_ == ToolKind::Bind && before && after && before->rig.scale != after->rig.scale) focus();
    }
    refresh();
  });
  standTimer_.setInterval(33);
  connect(&standTimer_, &QTimer::timeout, this, [this] {
    bind_.isTesting() ? bind_.advance(static_cast<double>(standClock_.restart()) / 1000) : standTimer_.stop();
    viewport_->refresh();
  });
  connectViewport();
}

Frame Workspace::frame() {
  Frame shown = playFrame_ ? *playFrame_ : tool().frame();
  if (toolKind_ != ToolKind::Bind) addOverlays(shown, document_.level(), overlays(), viewport_->camera());
  if (const Junction* junction = document_.chosenJunction(); junction && playFrame_) addArmLetters(shown, *junction);
  if (playFrame_ && showsHud) addHud(shown, bindings_, controls_->onPad(), document_.level().settings().speedUnit);
  return shown;
}

void Workspace::clickInPlay(const Pointer& pointer) {
  if (bindings_.uses(-int{Qt::LeftButton})) return;
  const std::optional<Pick> hit = playFrame_ ? pick(*playFrame_, pointer.ray()) : std::nullopt;
  if (!hit) return;
  overlays().watched = hit->id;
  if (document_.level().entity(hit->id)) {
    document_.select({hit->id});
  } else if ((!hit->id || hit->id >= firstRoadPartId) && playFrame_->roads->network.junctionAt(hit->point) >= 0) {
    document_.chooseJunction(hit->point);
  }
}

void Workspace::setWaypointPixels(float pixels) {
  for (Overlays& set : overlays_) set.waypointPixels = std::clamp(pixels, 3.F, 21.F);
  refresh();
}

void Workspace::lookAt(const Vec3& place) {
  const Camera& camera = viewport_->camera();
  viewport_->setCamera(
      Camera::framing(Box{place, place}.grown(14), unitOr(flat(camera.target - camera.eye), forward) - upward));
}

void Workspace::connectViewport() {
  connect(viewport_, &Viewport::pressed, this, [this](const Pointer& pointer) {
    play_ ? clickInPlay(pointer) : tool().press(pointer);
    refresh();
  });
  connect(viewport_, &Viewport::moved, this, [this](const Pointer& pointer) {
    if (play_) {
      controls_->aimPixel = pointer.pixel;
      return;
    }
    tool().move(pointer);
    if (toolKind_ == ToolKind::Road || toolKind_ == ToolKind::Bind) refresh();  // These show what a click would do.
  });
  connect(viewport_, &Viewport::released, this, [this] {
    tool().release();
    refresh();
  });
  connect(viewport_, &Viewport::toolKeyPressed, this, &Workspace::sendKey);
  connect(viewport_, &Viewport::keysChanged, this, [this](const HeldKeys& keys) {
    if (controls_) controls_->keys = keys;
    sendInput();
  });
  connect(viewport_, &Viewport::steered, this, [this](const Vec2& drag, double notches) {
    if (!controls_) return;
    controls_->dragged += drag;
    controls_->wheeled += notches;
  });
}

Tool& Workspace::tool() {
  return *std::array<Tool*, 4>{&select_, &road_, &car_, &bind_}[static_cast<std::size_t>(toolKind_)];
}

void Workspace::refresh() {
  viewport_->setSteering(play_ && !isPaused());
  viewport_->refresh();
  Q_EMIT changed();
}

void Workspace::startOver() {
  stop();
  setTool(ToolKind::Select);
  const Level& level = document_.level();
  const Box player = document_.scene().boundsOf(level.settings().player);
  const Box all = document_.scene().bounds();
  overlays_[0].watched = {};
  if (!player.empty()) {
    viewport_->setCamera(Camera::framing(player.grown(0.3 * glm::length(player.size())),
                                         level.world(level.settings().player).rotation * Vec3(0.62, -0.34, 0.8)));
  } else {
    viewport_->setCamera(Camera::framing(all.empty() ? Box{{-25, 0, -25}, {25, 0, 25}} : all, {0, -0.75, 1}));
  }
}

void Workspace::setTool(ToolKind kind) {
  stop();
  if (kind == ToolKind::Bind && !document_.selectedAsset() && document_.level().settings().player) {
    document_.select({document_.level().settings().player});
  }
  if (kind != toolKind_) {
    tool().leave();
    if (toolKind_ == ToolKind::Bind) viewport_->setCamera(levelCamera_);
    toolKind_ = kind;
    levelCamera_ = viewport_->camera();
    if (kind == ToolKind::Bind) frameBindSubject();
  }
  refresh();
}

void Workspace::frameBindSubject() {
  boundAsset_ = document_.selectedAsset();
  bind_.leave();
  const Appearance look = bind_.subject();
  if (look.model)
    viewport_->setCamera(
        Camera::framing(bind_.focus(), look.model->figure ? Vec3(-0.3, -0.1, -1) : Vec3(-1, -0.16, -0.22)));
}

void Workspace::chooseSlot(const RigSlot& slot) {
  setTool(ToolKind::Bind);
  bind_.setSlot(slot);
  // The side that is to be clicked comes into view.
  Camera camera = viewport_->camera();
  if (slot.kind >= RigSlot::Track && camera.eye.x * signOf(slot.side) < 0) {
    camera.eye.x = -camera.eye.x;
    camera.target.x = -camera.target.x;
    viewport_->setCamera(camera);
  }
  refresh();
}

void Workspace::viewRigAlong(const Vec3& direction) {
  setTool(ToolKind::Bind);
  Camera camera = Camera::framing(bind_.focus(), direction);
  const double wide = camera.pixelSize({1, 1});
  camera.fieldOfView = 8;
  camera.eye = glm::mix(camera.target, camera.eye, 0.85 * wide / camera.pixelSize({1, 1}));
  viewport_->setCamera(camera);
}

void Workspace::toggleTestStand() {
  setTool(ToolKind::Bind);
  bind_.setTesting(!bind_.isTesting());
  standTimer_.start();
  standClock_.start();
  refresh();
}

void Workspace::sendKey(ToolKey key) {
  if (play_ && key == ToolKey::Escape) {
    stop();
  } else if (play_ || !tool().key(key)) {
    if (key == ToolKey::Delete) deleteSelection(document_);
    if (key == ToolKey::Escape) setTool(ToolKind::Select);
  }
  refresh();
}

void Workspace::focus() {
  if (playFrame_ && playFrame_->camera) return viewport_->follow();
  const Camera& camera = viewport_->camera();
  viewport_->setCamera(Camera::framing(tool().focus(), camera.target - camera.eye));
}

void Workspace::reveal() {
  const Pointer view = viewport_->pointerAt({});
  Box box = select_.focus();
  const Vec2 seen = view.camera.project(box.centre(), view.screen).value_or(Vec2(-1)) / view.screen;
  if (play_ || toolKind_ == ToolKind::Bind || (seen.x > 0.05 && seen.x < 0.95 && seen.y > 0.05 && seen.y < 0.95))
    return;
  box.add(view.camera.target);
  viewport_->setCamera(Camera::framing(box.grown(1), view.camera.target - view.camera.eye));
}

Vec3 Workspace::placeInView() const {
  const Camera& camera = play_ || toolKind_ == ToolKind::Bind ? levelCamera_ : viewport_->camera();
  Vec3 point = pickGround(document_.scene().frame(document_.level()), {camera.eye, camera.target - camera.eye})
                   .value_or(camera.target);
  const auto isTaken = [&] {
    return std::ranges::any_of(document_.level().entities(), [&](const auto& entry) {
      const Box box = document_.scene().boundsOf(entry.first).grown(3);
      return document_.scene().scene().find(entry.first) && point.x > box.low.x && point.x < box.high.x &&
             point.z > box.low.z && point.z < box.high.z;
    });
  };
  for (int tries = 0; tries < 12 && isTaken(); ++tries) point += camera.axes()[0] * 2.0;
  return point;
}

void Workspace::play() {
  if (play_) {
    play_->setPaused(false);
  } else {
    if (toolKind_ == ToolKind::Bind) setTool(ToolKind::Select);
    tool().leave();
    levelCamera_ = viewport_->camera();
    play_ = std::make_unique<PlaySession>(document_.level(), document_.models());
    connect(play_.get(), &PlaySession::frameReady, this, [this] {
      playFrame_ = play_->takeFrame();
      sendInput();
      refresh();
    });
    controls_.emplace();
    viewport_->follow();
  }
  viewport_->takeFocus();
  refresh();
}

void Workspace::sendInput() {
  if (!play_) return;
  play_->setInput(controls_->input(bindings_, playFrame_.get(), viewport_->pointerAt({}), viewport_->follows()));
}

void Workspace::togglePause() {
  if (!play_) return;
  isPaused() ? play() : play_->setPaused(true);
  refresh();
}

void Workspace::stop() {
  if (!play_) return;
  play_.reset();
  playFrame_.reset();
  controls_.reset();
  viewport_->setCamera(levelCamera_);
  refresh();
}

std::string Workspace::hint() const {
  if (!play_) return tool().hint();
  if (isPaused()) return "Paused. F5 plays on, Esc stops. Alt+drag looks around.";
  if (playFrame_ && !playFrame_->player && playFrame_->roads->network.lanes.empty())
    return "Playing, with no player. Alt+drag looks around. Esc stops.";
  if (playFrame_ && !playFrame_->player)
    return "Playing. Click a car to see what it sees, or a junction for its figures. Edit > Make Player drives a "
           "vehicle. Esc stops.";
  return "Playing. Right drag turns the view and the wheel zooms it. Alt+drag takes it over, and F gives it back. Esc "
         "stops.";
}

}  // namespace grouser
