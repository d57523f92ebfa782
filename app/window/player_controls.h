#pragma once

#include <optional>

#include "editor/play/gamepads.h"
#include "editor/tools/tool.h"

namespace grouser {

/// Gathers the keys, the mouse and the gamepads into the Input of one play.
class PlayerControls {
 public:
  /// `view` is the camera and the size of the screen. `follows` is whether that camera is the frame's own.
  Input input(const Bindings& bindings, const Frame* frame, Pointer view, bool follows);
  /// Whether a gamepad was touched last.
  bool onPad() const { return onPad_; }

  HeldKeys keys;
  std::optional<Vec2> aimPixel;  ///< Empty until the mouse has moved.
  Vec2 dragged{0};               ///< Pixels.
  double wheeled = 0;

 private:
  Gamepads gamepads_;
  bool onPad_ = false;
  bool aimsByLook_ = false;
};

}  // namespace grouser
