// Gives a vehicle the trailer that came in the same model file.
#pragma once

#include "importers/project/project.h"

namespace grouser {

/// If the rig of `tower` lists a trailer, adds that as an asset of its own, and as an entity on the tower's hitch.
/// `tower` must have its id and no parent.
void addOwnTrailer(EditBuilder& edit, const Assets& assets, const Entity& tower);

}  // namespace grouser
