// Puts a snapshot's mission into words, and points out its markers and who is damaged.
#pragma once

#include "simcore/view/frame.h"

namespace grouser {

/// Fills `Frame::mission`, and adds labels.
void addMission(Frame& frame, const Snapshot& snapshot, const Level& level, const ModelLibrary& models);

}  // namespace grouser
