// The entry point of automatic rigging: guesses which parts of a model are its wheels, tracks, turret and so on.
#pragma once

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// Finds what kind of thing a model is and which of its parts do what, from their shapes and positions. Names only
/// decide what the shapes leave open. docs/rigging.md has the method.
Rig guessRig(const Model& model);

}  // namespace grouser
