#include "editor/play/gamepads.h"

#include <string>

#include <SDL.h>

namespace grouser {
namespace {

void addControls(PadState& state, SDL_GameController* pad) {
  constexpr double deadZone = 0.15;
  for (int i = 0; i < SDL_CONTROLLER_BUTTON_MAX; ++i) {
    const auto button = static_cast<SDL_GameControllerButton>(i);
    if (SDL_GameControllerGetButton(pad, button) != 0) state[SDL_GameControllerGetStringForButton(button)] = 1;
  }
  for (int i = 0; i < SDL_CONTROLLER_AXIS_MAX; ++i) {
    const auto axis = static_cast<SDL_GameControllerAxis>(i);
    const double value = std::max(SDL_GameControllerGetAxis(pad, axis) / 32767.0, -1.0);
    if (std::abs(value) <= deadZone) continue;
    state[(value > 0 ? "+" : "-") + std::string(SDL_GameControllerGetStringForAxis(axis))] =
        (std::abs(value) - deadZone) / (1 - deadZone);
  }
}

}  // namespace

Gamepads::Gamepads() {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");  // SDL owns no window here, so it never has the focus.
  started_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

Gamepads::~Gamepads() {
  for (const int id : opened_) SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
  if (started_) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

PadState Gamepads::poll() {
  if (!started_) return {};
  for (int i = 0; i < SDL_NumJoysticks(); ++i) {
    const int id = SDL_JoystickGetDeviceInstanceID(i);
    if (!opened_.contains(id) && SDL_IsGameController(i) == SDL_TRUE && SDL_GameControllerOpen(i)) opened_.insert(id);
  }
  SDL_GameControllerUpdate();
  SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
  PadState state;
  std::erase_if(opened_, [&](int id) {
    SDL_GameController* pad = SDL_GameControllerFromInstanceID(id);
    const bool attached = SDL_GameControllerGetAttached(pad) == SDL_TRUE;
    attached ? addControls(state, pad) : SDL_GameControllerClose(pad);
    return !attached;
  });
  return state;
}

std::string Gamepads::name() const {
  if (opened_.empty()) return {};
  const char* name = SDL_GameControllerName(SDL_GameControllerFromInstanceID(*opened_.begin()));
  return name ? name : "A gamepad";
}

}  // namespace grouser
