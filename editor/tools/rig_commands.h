#pragma once

#include "editor/document/document.h"

namespace grouser {

// What the Rig menu does to the selected model. Each is one undo step.

/// Makes the back the front, so that the two sides swap too.
void flipForward(Document& document);

/// Binds the other side as this one is bound, to the nodes and the pieces that lie opposite.
void mirrorSide(Document& document, Side from);

}  // namespace grouser
