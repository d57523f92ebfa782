#include "app/window/workspace.h"

#include <QWindow>

#include "editor/document/commands.h"
#include "editor/tools/axis_gizmo.h"
#include "editor/tools/navigation.h"
#include "editor/tools/picking.h"
#include "editor/tools/reference_picking.h"
#include "importers/files/files.h"
#include "simcore/core/text.h"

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
    for (const Change& change : edit.changes) {
      const auto* before = valueAs<AssetEntry>(change.before);
      const auto* after = valueAs<AssetEntry>(change.after);
      if (toolKind_ == ToolKind::Bind && before && after && before->rig.scale != after->rig.scale) focus();
    }
    refresh();
  });
  connect(&document_, &Document::pickRequestChanged, this, [this] {
    pickHovered_ = {};
    // A pick is made in the level as it is saved, which neither play nor the Bind tool shows.
    if (document_.pickRequest() && (play_.isPlaying() || toolKind_ == ToolKind::Bind)) setTool(ToolKind::Select);
    viewport_->surface()->setCursor(document_.pickRequest() ? Qt::CrossCursor : Qt::ArrowCursor);
    refresh();
  });
  connect(&document_, &Document::roadsCompiled, this, &Workspace::refresh);
  connect(&play_, &PlayMode::aboutToBegin, this, [this] {
    if (toolKind_ == ToolKind::Bind) setTool(ToolKind::Select);
    tool().leave();
    document_.requestPick({});
    levelCamera_ = viewport_->camera();
  });
  connect(&play_, &PlayMode::stopped, this, [this] { viewport_->setCamera(levelCamera_); });
  connect(&play_, &PlayMode::changed, this, &Workspace::refresh);
  toolTimer_.setInterval(33);
  connect(&toolTimer_, &QTimer::timeout, this, [this] {
    tool().isAnimated() ? tool().advance(static_cast<double>(toolClock_.restart()) / 1000) : toolTimer_.stop();
    viewport_->refresh();
  });
  connectViewport();
}

Frame Workspace::frame() {
  select_.setView(viewport_->pointerAt({}));
  Frame shown = play_.frame() ? *play_.frame() : tool().frame();
  if (pickHovered_) shown.outlines[pickHovered_] = linkColour;
  if (toolKind_ != ToolKind::Bind) addOverlays(shown, document_.level(), overlays(), viewport_->camera());
  if (play_.frame()) play_.addHudAndCaptions(shown, overlays());
  if (!play_.frame() && toolKind_ != ToolKind::Bind) {
    shown.showsGrid = showsGrid;
    addAxisGizmo(shown, viewport_->pointerAt({}));
  }
  if (showsStatistics) addStatistics(shown);
  return shown;
}

void Workspace::addStatistics(Frame& shown) const {
  const auto say = [&](const std::string& text) { shown.captions.push_back({Caption::TopRight, text}); };
  const DrawCounts counts = viewport_->drawCounts();
  say("Frame " + formatNumber(1000 * viewport_->frameSeconds(), 0) + " ms");
  if (viewport_->resolution() < 1) say("Resolution " + formatNumber(100 * viewport_->resolution(), 0) + "%");
  if (play_.isPlaying()) say("Step " + formatNumber(1000 * play_.session()->secondsPerStep(), 1) + " ms");
  say(std::to_string(counts.calls) + " draw calls");
  const double thousands = static_cast<double>(counts.triangles) / 1000;
  say(thousands < 1000 ? formatNumber(thousands, 0) + " thousand triangles"
                       : formatNumber(thousands / 1000, 1) + " million triangles");
}

void Workspace::resizeBrush(int notches) {
  if (toolKind_ == ToolKind::Terrain || toolKind_ == ToolKind::Scatter) {
    double& radius = toolKind_ == ToolKind::Terrain ? terrain_.settings.radius : scatter_.settings.radius;
    radius = std::clamp(std::round(radius * std::pow(1.25, notches) + 0.4 * notches), 1.0, 200.0);
  } else {
    for (Overlays& set : overlays_)
      set.waypointPixels = std::clamp(set.waypointPixels + 2.F * static_cast<float>(notches), 3.F, 21.F);
  }
  Q_EMIT optionsChanged();
  refresh();
}

void Workspace::lookAt(const Vec3& place) {
  const Camera& camera = viewport_->camera();
  viewport_->setCamera(
      Camera::framing(Box{place, place}.grown(14), unitOr(flat(camera.target - camera.eye), forward) - upward));
}

void Workspace::connectViewport() {
  connect(viewport_, &Viewport::pressed, this, [this](const Pointer& pointer) {
    if (const auto along = play_.isPlaying() || toolKind_ == ToolKind::Bind ? std::nullopt : axisUnder(pointer)) {
      viewAlong(*along);
    } else if (!document_.pickRequest()) {
      play_.isPlaying() ? play_.click(pointer, overlays()) : tool().press(pointer);
    } else if (const Result<> picked = pickReference(document_, pointer); !picked) {
      Q_EMIT refused(toQt(picked.error()));
    }
    refresh();
  });
  connect(viewport_, &Viewport::moved, this, [this](const Pointer& pointer) {
    if (play_.isPlaying()) return;
    if (document_.pickRequest()) {
      const Id under = referenceUnder(document_, pointer);
      return std::exchange(pickHovered_, under) == under ? void() : viewport_->refresh();
    }
    const SelectTool::Hover before = select_.hover();
    tool().move(pointer);
    if (toolKind_ != ToolKind::Select || select_.hover() != before || select_.isDragging()) refresh();
  });
  connect(viewport_, &Viewport::left, this, [this] {
    if (!select_.isDragging()) select_.forgetHover();
    viewport_->refresh();
  });
  connect(viewport_, &Viewport::released, this, [this] {
    tool().release();
    refresh();
  });
  connect(viewport_, &Viewport::toolKeyPressed, this, &Workspace::sendKey);
}

Tool& Workspace::tool() {
  return *std::array<Tool*, 10>{
      &select_, &road_, &car_, &bind_, &terrain_, &scatter_, &zone_, &route_, &water_, &row_}[static_cast<std::size_t>(
      toolKind_)];
}

void Workspace::refresh() {
  if (tool().isAnimated() && !toolTimer_.isActive()) {
    toolTimer_.start();
    toolClock_.start();
  }
  viewport_->setSteering(play_.isPlaying() && !play_.isPaused());
  viewport_->setPlayKeys(play_.isPlaying() ? play_.bindings().boundKeys() : HeldKeys());
  viewport_->refresh();
  Q_EMIT changed();
}

void Workspace::startOver() {
  play_.forgetRuns();
  Q_EMIT optionsChanged();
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
  play_.stop();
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
        Camera::framing(bind_.focus(), look.model->humanoid ? Vec3(-0.3, -0.1, -1) : Vec3(-1, -0.16, -0.22)));
}

void Workspace::chooseSlot(const RigSlot& slot) {
  setTool(ToolKind::Bind);
  bind_.setSlot(slot);
  // Mirror the camera to the slot's side of the model, so that the parts to be clicked are visible.
  Camera camera = viewport_->camera();
  if (slot.kind >= RigSlot::Track && camera.eye.x * signOf(slot.side) < 0) {
    camera.eye.x = -camera.eye.x;
    camera.target.x = -camera.target.x;
    viewport_->setCamera(camera);
  }
  refresh();
}

void Workspace::viewAlong(const Vec3& direction) {
  Camera camera = toolKind_ == ToolKind::Bind ? Camera::framing(bind_.focus(), direction) : viewport_->camera();
  camera.eye = camera.target - glm::normalize(direction) * glm::distance(camera.eye, camera.target);
  setFieldOfView(camera, 8);
  // Keep the eye above the terrain.
  const Vec3 ground = document_.scene().land().terrain->groundAt(camera.eye);
  if (toolKind_ != ToolKind::Bind) camera.eye.y = std::max(camera.eye.y, ground.y + 2);
  viewport_->setCamera(camera);
}

void Workspace::toggleTestStand() {
  setTool(ToolKind::Bind);
  bind_.setTesting(!bind_.isTesting());

  refresh();
}

void Workspace::sendKey(ToolKey key) {
  if (document_.pickRequest() && key == ToolKey::Escape) {
    document_.requestPick({});
  } else if (play_.isPlaying() && key == ToolKey::Escape) {
    play_.stop();
  } else if (play_.isPlaying() || !tool().key(key)) {
    if (key == ToolKey::Delete) deleteSelection(document_);
    if (key == ToolKey::Escape) setTool(ToolKind::Select);
  }
  refresh();
}

void Workspace::focus() {
  if (play_.frame() && play_.frame()->camera) return viewport_->follow();
  const Camera& before = viewport_->camera();
  Camera camera = Camera::framing(tool().focus(), before.target - before.eye);
  setFieldOfView(camera, before.fieldOfView);
  viewport_->setCamera(camera);
}

void Workspace::reveal() {
  const Pointer view = viewport_->pointerAt({});
  Box box = select_.focus();
  const Vec2 seen = view.camera.project(box.centre(), view.screen).value_or(Vec2(-1)) / view.screen;
  if (play_.isPlaying() || toolKind_ == ToolKind::Bind ||
      (seen.x > 0.05 && seen.x < 0.95 && seen.y > 0.05 && seen.y < 0.95))
    return;
  box.add(view.camera.target);
  viewport_->setCamera(Camera::framing(box.grown(1), view.camera.target - view.camera.eye));
}

Vec3 Workspace::placeInView() const {
  const Camera& camera = play_.isPlaying() || toolKind_ == ToolKind::Bind ? levelCamera_ : viewport_->camera();
  Vec3 point = pickGround(document_.scene().frame(document_.level()), {camera.eye, camera.target - camera.eye})
                   .value_or(camera.target);
  const auto isTaken = [&] {
    if (document_.scene().land().pavement->heightAt(point, 1, 1)) return true;
    return std::ranges::any_of(document_.level().entities(), [&](const auto& entry) {
      const Box box = document_.scene().boundsOf(entry.first).grown(3);
      return document_.scene().scene().find(entry.first) && point.x > box.low.x && point.x < box.high.x &&
             point.z > box.low.z && point.z < box.high.z;
    });
  };
  for (int tries = 0; tries < 12 && isTaken(); ++tries) point += camera.axes()[0] * 2.0;
  return point;
}

std::string Workspace::hint() const {
  return document_.pickRequest() ? pickHint(document_) : play_.isPlaying() ? play_.hint() : tool().hint();
}

}  // namespace grouser
