// The commands that couple and uncouple the selected vehicles. Each is one undo step.
#pragma once

#include "editor/document/document.h"

namespace grouser {

/// Couples the selected vehicle to the free one whose tow point is nearest, and moves it onto that hitch. If several
/// are selected, each is coupled behind the one that was selected before it.
Result<> coupleSelection(Document& document);
Result<> uncoupleSelection(Document& document);

}  // namespace grouser
