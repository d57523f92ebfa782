// The little axes in the corner of the view, which show which way it looks.
#pragma once

#include "editor/tools/tool.h"

namespace grouser {

void addAxisGizmo(Frame& frame, const Pointer& view);
/// The direction in which to look along the axis whose end is under the pointer.
std::optional<Vec3> axisUnder(const Pointer& pointer);

}  // namespace grouser
