// Turns keyboard, mouse and gamepad state into the simulation's Input.
#pragma once

#include <optional>

#include "editor/play/gamepads.h"
#include "editor/tools/tool.h"

namespace grouser {

/// One instance lasts for one play session.
class PlayerControls {
 public:
  /// `view` gives the camera and the screen size. `follows` is true while that camera is the simulation's follow
  /// camera.
  Input input(const Bindings& bindings, const Frame* frame, Pointer view, bool follows);
  /// Whether a gamepad was used more recently than the keyboard.
  bool onPad() const { return onPad_; }

  PadState pollPad() { return gamepads_.poll(); }

  HeldKeys keys;
  std::optional<Vec2> aimPixel;  ///< Empty until the mouse has moved.
  Vec2 dragged{0};               ///< The total drag of the camera, in pixels.
  double wheeled = 0;

 private:
  Gamepads gamepads_;
  bool onPad_ = false;
  bool aimsByLook_ = false;
};

}  // namespace grouser
