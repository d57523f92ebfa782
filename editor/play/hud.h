// The head-up display (HUD) that is drawn during play.
#pragma once

#include "editor/play/bindings.h"
#include "simcore/level/fields/speed.h"
#include "simcore/view/frame.h"

namespace grouser {

/// Adds captions for the speed, the gear, the missile lock and the usable keys, or gamepad buttons if `onPad`.
void addHud(Frame& frame, const Bindings& bindings, bool onPad, SpeedUnit unit);

}  // namespace grouser
