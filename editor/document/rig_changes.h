// What else must change in a level when the rig of one of its models changes.
#pragma once

#include "editor/document/document.h"

namespace grouser {

/// Removes from `rig` the guesses about the fields in which it differs from `before`.
void forgetChangedGuesses(const Rig& before, Rig& rig);

/// Brings the entities of `asset`, and its trailer, into line with the rig that `edit` has given it.
void followRig(EditBuilder& edit, const Document& document, Id asset);

}  // namespace grouser
