// The head-up display (HUD) that is drawn during play.
#pragma once

#include "editor/play/bindings.h"
#include "simcore/level/fields/speed.h"
#include "simcore/view/frame.h"

namespace grouser {

/// A line for each key that does something now, such as "E: fire", or for each of a gamepad's buttons if `onPad`.
std::vector<std::string> controlLines(const Frame& frame, const Bindings& bindings, bool onPad);
/// Adds captions for the speed, the gear, the missile lock and the mission, and with `listsControls`, those lines.
void addHud(Frame& frame, const Bindings& bindings, bool onPad, SpeedUnit unit, bool listsControls = true);

}  // namespace grouser
