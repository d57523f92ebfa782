#include "simcore/sim/player_system.h"

#include <algorithm>
#include <utility>

#include "simcore/level/edit_builder.h"

namespace grouser {

bool PlayerSystem::takeInput(Input input) {
  input.throttle = std::clamp(input.throttle, -1.0, 1.0);
  input.steer = std::clamp(input.steer, -1.0, 1.0);
  input.brake = std::clamp(input.brake, 0.0, 1.0);
  input.handbrake = std::clamp(input.handbrake, 0.0, 1.0);
  const Input before = std::exchange(state_.held, input);
  state_.taps.jump |= input.fromKeys && input.jump;
  state_.taps.fire |= input.fromKeys && input.fire;
  state_.taps.launch |= input.fromKeys && input.launch;
  state_.taps.shiftUp |= input.shiftUp && !before.shiftUp;
  state_.taps.shiftDown |= input.shiftDown && !before.shiftDown;
  const bool recovered = input.recover && !before.recover && recover();
  const bool couples = input.couple && !before.couple;
  if (couples) hitches_.toggle(level_.settings().player);
  if (input.next && !before.next && nextActor()) control(nextActor()->state.id);
  if (input.enter && !before.enter) getInOrOut();
  if (input.camera && !before.camera)
    state_.camera.mode =
        static_cast<CameraMode>((static_cast<std::size_t>(state_.camera.mode) + 1) % choiceNames(CameraMode()).size());
  return recovered || couples;
}

Input PlayerSystem::inputForStep() {
  Input input = state_.held;
  const Taps taps = std::exchange(state_.taps, {});
  if (state_.camera.mode == CameraMode::Free && state_.camera.view())
    return {.brake = 1};  // The controls fly the camera.
  input.jump |= taps.jump;
  input.fire |= taps.fire;
  input.launch |= taps.launch;
  input.shiftUp = taps.shiftUp;
  input.shiftDown = taps.shiftDown;
  if (const auto& view = state_.camera.view(); view && !input.heading)
    input.heading = headingOf(view->target - view->eye);
  return input;
}

bool PlayerSystem::recover() {
  if (!player() || !player()->controller) return false;
  physics_.move(*player()->body, placeToRecover(*player(), physics_.ground().land));
  player()->body->setVelocity(Vec3(0), Vec3(0));
  player()->publish();
  hitches_.lineUp(player()->state.id);
  return true;
}

void PlayerSystem::control(Id id) {
  for (const auto& moving : actors_.all()) {
    if (moving->state.id == id) moving->body->role = TrafficRole::None;
    if (moving.get() != player() || moving->state.id == id) continue;
    moving->parked = true;
    if (moving->driver) actors_.restartDriver(*moving->driver);
  }
  EditBuilder edit(level_, "Control");
  edit.editSettings([&](LevelSettings& settings) { settings.player = id; });
  level_.apply(edit.finish());
}

const Actor* PlayerSystem::nextActor() const {
  const Id now = level_.settings().player;
  const Actor* next = nextToControl(actors_.all(), now, [this](Id id) {
    return (!supply_.brought(id) || occupantOf(actors_.all(), id)) && mayControl_(id);
  });
  return next || player() ? next : nextToControl(actors_.all(), now, mayControl_);
}

const Actor* PlayerSystem::vehicleToEnter() const {
  const Actor* vehicle = vehicleBeside(actors_.all(), *player());
  return vehicle && mayControl_(vehicle->state.id) ? vehicle : nullptr;
}

void PlayerSystem::getInOrOut() {
  if (!player()) return;
  if (Actor* rider = occupantOf(actors_.all(), player()->state.id)) {
    physics_.move(*rider->body, placeToAlight(*player(), *rider, physics_));
    rider->body->setVelocity(Vec3(0), Vec3(0));
    rider->seat({});
    rider->publish();
    control(rider->state.id);
  } else if (player()->state.kind == BodyKind::Character) {
    const Actor* vehicle = vehicleToEnter();
    if (!vehicle) return;
    player()->seat(vehicle->state.id);
    control(vehicle->state.id);
  }
}

void PlayerSystem::readCameraSettings() {
  const CameraMode before = state_.cameraSettings.mode;
  state_.cameraSettings = cameraSettingsOf(level_);
  if (state_.cameraSettings.mode != before) state_.camera.mode = state_.cameraSettings.mode;
}

void PlayerSystem::moveCamera() {
  const Actor* target = state_.cameraSettings.target ? actors_.find(state_.cameraSettings.target) : player();
  if (target && actors_.find(target->inside)) target = actors_.find(target->inside);
  if (!target) return state_.camera.reset();
  CameraSubject subject{
      target->state, target->look.model->chassis.bounds, {}, {filterFor(level_.settings(), cameraLayer), target->body}};
  // The view takes in the trailers, so that the camera does not end up inside them.
  subject.trailing = hitches_.sizeBehind(target->state.id);
  if (const auto shot = target->controller ? target->controller->shot() : std::nullopt) subject.barrel = shot->barrel;
  state_.camera.step(state_.cameraSettings, subject, state_.held, physics_, stepSeconds);
}

void PlayerSystem::publish(Snapshot& snapshot) const {
  PlayerSnapshot& shown = snapshot.player;
  shown.camera = state_.camera.view();
  shown.cameraMode = state_.camera.mode;
  shown.canSwitch = nextActor() != nullptr;
  if (!player()) return;
  shown.id = player()->state.id;
  shown.shifts = player()->body->vehicle() && player()->body->vehicle()->hasManualGearbox();
  shown.canAlight = occupantOf(actors_.all(), shown.id) != nullptr;
  if (player()->state.kind != BodyKind::Character) return;
  if (const Actor* beside = vehicleToEnter()) shown.beside = beside->state.id;
  if (state_.camera.mode == CameraMode::Gunner)
    std::ranges::find(snapshot.actors, shown.id, &ActorSnapshot::id)->hidden = true;
}

}  // namespace grouser
