// Paints a tread onto tracks that have no texture which can scroll, so that they are seen to move.
#pragma once

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// Gives the tracks' meshes UVs that run round the belt, and materials of their own. Sets each track's `uvPerMetre`.
void paintTreads(Model& model, Chassis& chassis);

}  // namespace grouser
