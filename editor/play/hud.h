#pragma once

#include "editor/play/bindings.h"
#include "simcore/level/fields/speed.h"
#include "simcore/view/frame.h"

namespace grouser {

/// Adds the speed, the gear, the lock, and the keys that do something now, or their buttons if `onPad`.
void addHud(Frame& frame, const Bindings& bindings, bool onPad, SpeedUnit unit);

}  // namespace grouser
