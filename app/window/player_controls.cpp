#include "app/window/player_controls.h"

#include <optional>

#include "editor/tools/picking.h"

namespace grouser {

Input PlayerControls::input(const Bindings& bindings, const Frame* frame, Pointer view, bool follows) {
  constexpr double radiansPerPixel = 0.005;
  constexpr double skyDistance = 1000;
  const PadState pad = gamepads_.poll();
  onPad_ = !pad.empty() || (onPad_ && keys.empty());
  Input input = bindings.input(keys, pad);
  input.dragged = dragged * Vec2(radiansPerPixel, -radiansPerPixel);
  input.wheeled = wheeled;
  if (!follows) input.heading = headingOf(view.camera.target - view.camera.eye);
  if (input.look != Vec2(0)) aimPixel.reset();
  aimsByLook_ = !aimPixel && (aimsByLook_ || input.look != Vec2(0));
  if (!frame || !frame->player || (!aimPixel && !aimsByLook_)) return input;

  // Without the mouse, aim at a fixed point above the centre of the screen. The gunner's camera moves with the gun, so
  // in that view the look input offsets the aim point instead.
  const bool gunner = follows && frame->status.camera == CameraMode::Gunner;
  const Vec2 lead = gunner ? input.look * Vec2(0.2, -0.1) : Vec2(0, -0.22);
  view.pixel = aimPixel.value_or(view.screen * (0.5 + lead));
  if (gunner) {
    if (glm::distance(view.pixel, view.screen / 2.0) > 0.02 * view.screen.y) input.aim = view.ray().at(skyDistance);
    return input;
  }
  const std::optional<Pick> hit = pick(*frame, view.ray(), [&](Id id) { return id != frame->player->id; });
  input.aim = hit ? hit->point : view.ray().at(skyDistance);
  return input;
}

}  // namespace grouser
