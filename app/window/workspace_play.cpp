// The part of Workspace that controls play: starting, pausing, scrubbing, replays and takes.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "app/window/workspace.h"
#include "editor/play/hud.h"
#include "editor/tools/picking.h"
#include "simcore/core/text.h"

namespace grouser {

void Workspace::begin(Recording recording) {
  if (toolKind_ == ToolKind::Bind) setTool(ToolKind::Select);
  tool().leave();
  levelCamera_ = viewport_->camera();
  play_ = std::make_unique<PlaySession>(std::move(recording), document_.models());
  play_->setSpeed(speed_);
  play_->watch(document_.selectedVehicle());
  connect(play_.get(), &PlaySession::frameReady, this, [this] {
    playFrame_ = play_->takeFrame();
    collectOldTakes();
    sendInput();
    refresh();
  });
  controls_.emplace();
  viewport_->follow();
  viewport_->takeFocus();
  refresh();
}

void Workspace::play() {
  // A new run normally replaces the last run. If there are several takes, keep the last run as one of them.
  if (!play_ && lastRun_ && !takes_.others().empty()) takes_.keep(*lastRun_);
  if (!play_) return begin({document_.level()});
  play_->setPaused(false);
  viewport_->takeFocus();
  refresh();
}

void Workspace::replay(Recording recording) {
  stop();
  const Edit since = editBetween(recording.lastLevel(), document_.level(), "Later edits");
  if (!since.empty()) recording.events.push_back({recording.steps, since});
  begin(std::move(recording));
}

void Workspace::collectOldTakes() {
  for (Recording& take : play_->takeOldTakes()) takes_.keep(std::move(take));
}

void Workspace::showTake(int number, bool discarded) {
  if (number == takes_.currentNumber()) return;
  stop();
  replay(takes_.switchTo(number, discarded ? std::nullopt : lastRun_));
  scrubTo(0);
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

void Workspace::stepOnce() {
  if (!play_) play();
  play_->stepOnce();
  refresh();
}

void Workspace::scrubTo(std::int64_t step) {
  if (play_) play_->scrubTo(step);
  refresh();
}

void Workspace::setSpeed(double speed) {
  speed_ = std::clamp(speed, playSpeeds.front(), playSpeeds.back());
  if (play_) play_->setSpeed(speed_);
  refresh();
}

void Workspace::stop() {
  if (!play_) return;
  play_->finish();
  lastRun_ = play_->recording();
  collectOldTakes();
  play_->withTelemetry([this](const Telemetry& telemetry) { lastTelemetry_ = telemetry; });
  play_.reset();
  playFrame_.reset();
  controls_.reset();
  viewport_->setCamera(levelCamera_);
  refresh();
}

Telemetry Workspace::telemetry() const {
  Telemetry copy = lastTelemetry_;
  if (play_) play_->withTelemetry([&](const Telemetry& now) { copy = now; });
  return copy;
}

void Workspace::clickInPlay(const Pointer& pointer) {
  if (bindings_.boundKeys().contains(-int{Qt::LeftButton})) return;
  const std::optional<Pick> hit = playFrame_ ? pick(*playFrame_, pointer.ray()) : std::nullopt;
  if (!hit) return;
  overlays().watched = hit->id;
  if (document_.level().entity(hit->id)) {
    document_.select({hit->id});
  } else if ((!hit->id || hit->id >= firstRoadPartId) && playFrame_->roads->network.junctionAt(hit->point) >= 0) {
    document_.chooseJunction(hit->point);
  } else if (hit->id && hit->id < settingsId) {
    play_->watch(hit->id);
  }
}

void Workspace::addPlayOverlays(Frame& shown) {
  PhysicsOverlay wanted = physicsOverlay;
  if (wanted.any()) wanted.around = glm::round(viewport_->camera().target / 10.0) * 10.0;
  play_->setOverlay(wanted, overlays().needTraffic() || document_.chosenJunction());
  if (const Junction* junction = document_.chosenJunction()) addArmLetters(shown, *junction);
  if (showsHud) addHud(shown, bindings_, controls_->onPad(), document_.level().settings().speedUnit);
  const PlaySession::Progress progress = play_->progress();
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

std::string Workspace::playHint() const {
  if (isPaused())
    return "Paused. F5 plays on, F10 takes one step, the timeline goes back, Esc stops. Alt+drag looks around.";
  if (playFrame_ && !playFrame_->player && playFrame_->roads->network.lanes.empty())
    return "Playing, with no player. Alt+drag looks around. Esc stops.";
  if (playFrame_ && !playFrame_->player)
    return "Playing. Click a car to see what it sees, or a junction for its figures. Edit > Make Player drives a "
           "vehicle. Esc stops.";
  return "Playing. Right drag turns the view and the wheel zooms it. Alt+drag takes it over, and F gives it back. Esc "
         "stops.";
}

}  // namespace grouser
