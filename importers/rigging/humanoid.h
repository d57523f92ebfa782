#pragma once

#include <optional>

#include "simcore/level/geometry/model.h"
#include "simcore/level/geometry/rig.h"

namespace grouser {

/// The rig of a model that stands on two legs and has two arms, or nothing. The skeleton's shape finds the limbs, and
/// names settle which joint is which where they can.
std::optional<Rig> guessHumanoid(const Model& model);

}  // namespace grouser
