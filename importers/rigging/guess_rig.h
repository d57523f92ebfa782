#pragma once

#include "simcore/geometry/model.h"
#include "simcore/geometry/rig.h"

namespace grouser {

/// Finds what kind of thing a model is and which of its parts do what, from their shapes and places. Names only settle
/// what the shapes leave open. docs/rigging.md has the method.
Rig guessRig(const Model& model);

}  // namespace grouser
