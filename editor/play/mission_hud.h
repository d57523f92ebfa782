// The part of the HUD that tells how a mission stands: objectives, messages, the clock, a race, health and the ending.
#pragma once

#include "simcore/view/frame.h"

namespace grouser {

void addMissionHud(Frame& frame);

/// Minutes and seconds, as in "1:05" or, with one decimal, "1:05.3".
std::string clockText(double seconds, int decimals = 0);

}  // namespace grouser
