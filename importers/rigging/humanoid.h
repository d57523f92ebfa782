// Recognises a humanoid model, and finds its arm and foot bones and its animation clips.
#pragma once

#include <optional>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// The rig of a model that stands on two legs and has two arms, or nothing. Limbs are found from the skeleton's shape,
/// and bone names help to tell which joint is which.
std::optional<Rig> guessHumanoid(const Model& model);

}  // namespace grouser
