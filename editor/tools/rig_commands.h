// The Rig menu's commands, which act on the selected model. Each is one undo step.
#pragma once

#include "editor/document/document.h"

namespace grouser {

/// The rig with its forward axis reversed, which also swaps its left and right sides.
Rig flipped(Rig rig);
void flipForward(Document& document);

/// Replaces the rig with a new guess. `wheelAt` is a point on a wheel, in the imported model.
void guessAgain(Document& document, const std::optional<Vec3>& wheelAt = {});

/// Copies the bindings of side `from` to the other side, using the nodes and pieces at the mirrored positions.
void mirrorSide(Document& document, Side from);

}  // namespace grouser
