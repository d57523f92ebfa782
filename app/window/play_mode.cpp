#include "app/window/play_mode.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "editor/play/hud.h"
#include "editor/tools/picking.h"
#include "simcore/core/text.h"

namespace grouser {

PlayMode::PlayMode(Document& document, Viewport& viewport) : document_(document), viewport_(viewport) {
  connect(&document, &Document::selectionChanged, this, [this] {
    if (session_) session_->watch(document_.selectedVehicle());
  });
  connect(&document, &Document::edited, this, [this](const Edit& edit) {
    if (session_ && !edit.empty()) session_->applyEdit(edit, document_.models().assets());
  });
  connect(&viewport, &Viewport::moved, this, [this](const Pointer& pointer) {
    if (controls_) controls_->aimPixel = pointer.pixel;
  });
  connect(&viewport, &Viewport::keysChanged, this, [this](const HeldKeys& keys) {
    if (controls_) controls_->keys = keys;
    sendInput();
  });
  connect(&viewport, &Viewport::steered, this, [this](const Vec2& drag, double notches) {
    if (!controls_) return;
    controls_->dragged += drag;
    controls_->wheeled += notches;
  });
}

void PlayMode::forgetRuns() {
  stop();
  lastRun_.reset();
  takes_ = {};
  lastTelemetry_ = Telemetry();
}

void PlayMode::begin(Recording recording) {
  assert(!session_);
  Q_EMIT aboutToBegin();
  session_ = std::make_unique<PlaySession>(std::move(recording), document_.models());
  session_->setSpeed(speed_);
  session_->watch(document_.selectedVehicle());
  connect(session_.get(), &PlaySession::frameReady, this, [this] {
    frame_ = session_->takeFrame();
    collectOldTakes();
    sendInput();
    Q_EMIT changed();
  });
  controls_.emplace();
  viewport_.follow();
  viewport_.takeFocus();
  Q_EMIT changed();
}

void PlayMode::play() {
  // A new run normally replaces the last run. If there are several takes, keep the last run as one of them.
  if (!session_ && lastRun_ && !takes_.others().empty()) takes_.keep(*lastRun_);
  if (!session_) return begin({document_.level()});
  session_->setPaused(false);
  viewport_.takeFocus();
  Q_EMIT changed();
}

void PlayMode::replay(Recording recording) {
  stop();
  const Edit since = editBetween(recording.lastLevel(), document_.level(), "Later edits");
  if (!since.empty()) recording.events.push_back({recording.steps, since});
  begin(std::move(recording));
}

void PlayMode::collectOldTakes() {
  for (Recording& take : session_->takeOldTakes()) takes_.keep(std::move(take));
}

void PlayMode::showTake(int number, bool discarded) {
  if (number == takes_.currentNumber()) return;
  stop();
  replay(takes_.switchTo(number, discarded ? std::nullopt : lastRun_));
  scrubTo(0);
}

void PlayMode::sendInput() {
  if (!session_) return;
  session_->listen(hasSound ? std::optional(viewport_.camera()) : std::nullopt);
  session_->setInput(controls_->input(bindings_, frame_.get(), viewport_.pointerAt({}), viewport_.follows()));
}

void PlayMode::togglePause() {
  if (!session_) return;
  isPaused() ? play() : session_->setPaused(true);
  Q_EMIT changed();
}

void PlayMode::stepOnce() {
  if (!session_) play();
  session_->stepOnce();
  Q_EMIT changed();
}

void PlayMode::scrubTo(std::int64_t step) {
  if (session_) session_->scrubTo(step);
  Q_EMIT changed();
}

void PlayMode::setSpeed(double speed) {
  speed_ = std::clamp(speed, playSpeeds.front(), playSpeeds.back());
  if (session_) session_->setSpeed(speed_);
  Q_EMIT changed();
}

void PlayMode::stop() {
  if (!session_) return;
  session_->finish();
  lastRun_ = session_->recording();
  collectOldTakes();
  session_->withTelemetry([this](const Telemetry& telemetry) { lastTelemetry_ = telemetry; });
  session_.reset();
  frame_.reset();
  controls_.reset();
  Q_EMIT stopped();
  Q_EMIT changed();
}

Telemetry PlayMode::telemetry() const {
  Telemetry copy = lastTelemetry_;
  if (session_) session_->withTelemetry([&](const Telemetry& now) { copy = now; });
  return copy;
}

void PlayMode::click(const Pointer& pointer, Overlays& overlays) {
  if (!pointer.control && !isPaused()) return;
  const std::optional<Pick> hit = frame_ ? pick(*frame_, pointer.ray()) : std::nullopt;
  if (!hit) return;
  overlays.watched = hit->id;
  if (document_.level().entity(hit->id)) {
    document_.select({hit->id});
  } else if ((!hit->id || hit->id >= firstRoadPartId) && frame_->roads->network.junctionAt(hit->point) >= 0) {
    document_.chooseJunction(hit->point);
  } else if (hit->id && hit->id < settingsId) {
    session_->watch(hit->id);
  }
}

void PlayMode::addHudAndCaptions(Frame& shown, const Overlays& overlays) {
  PhysicsOverlay wanted = physicsOverlay;
  if (wanted.any()) wanted.around = glm::round(viewport_.camera().target / 10.0) * 10.0;
  session_->setOverlay(wanted, overlays.needTraffic() || document_.chosenJunction());
  if (const Junction* junction = document_.chosenJunction()) addArmLetters(shown, *junction);
  if (showsHud) addHud(shown, bindings_, controls_->onPad(), document_.level().settings().speedUnit);
  const PlaySession::Progress progress = session_->progress();
  const auto say = [&](const std::string& text, Colour colour) {
    shown.captions.push_back({Caption::TopRight, text, colour, 14});
  };
  if (progress.catchingUp) say("Catching up: " + formatNumber(100 * *progress.catchingUp, 0) + "%", Colour());
  if (progress.replaying && !isPaused()) say("Replay. Touch a control to take over.", Colour());
  if (progress.divergence && progress.replaying)
    say("By " + formatNumber(static_cast<double>(*progress.divergence) * stepSeconds, 1) +
            " s the simulation differs from the recording.",
        rgb(0xffb84d));
  if (progress.full) say("The recording is full.", rgb(0xffb84d));
  if (speed_ != 1) say("× " + formatNumber(speed_), Colour());
}

std::string PlayMode::hint() const {
  if (isPaused())
    return "Paused. F5 plays on, F10 takes one step, the timeline goes back, Esc stops. Alt+drag looks around.";
  if (frame_ && !frame_->player && frame_->roads->network.lanes.empty())
    return "Playing, with no player. Alt+drag looks around. Esc stops.";
  if (frame_ && !frame_->player)
    return "Playing. Ctrl+click a car to see what it sees, or a junction for its figures. Edit > Make Player drives a "
           "vehicle. Esc stops.";
  return "Playing. Right drag turns the view and the wheel zooms it. Alt+drag takes it over, and F gives it back. Esc "
         "stops.";
}

}  // namespace grouser
