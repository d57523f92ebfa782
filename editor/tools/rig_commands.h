// The Rig menu's commands, which act on the selected model. Each is one undo step.
#pragma once

#include "editor/document/document.h"

namespace grouser {

/// Reverses the rig's forward axis, which also swaps its left and right sides.
void flipForward(Document& document);

/// Copies the bindings of side `from` to the other side, using the nodes and pieces at the mirrored positions.
void mirrorSide(Document& document, Side from);

}  // namespace grouser
