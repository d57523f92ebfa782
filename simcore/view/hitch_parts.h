// Draws the parts of a hitch that a model lacks, because they move: lowered landing legs, and a drawbar.
#pragma once

#include <vector>

#include "simcore/view/scene.h"

namespace grouser {

/// Where copies of the unit box go, in the frame of the vehicle's model.
std::vector<Transform> hitchParts(const Entity& entity, const Instance& vehicle);

}  // namespace grouser
