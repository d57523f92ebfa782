// Hides the parts of a model that are not the visible vehicle: colliders, lower levels of detail, ground and spares.
#pragma once

#include "importers/rigging/survey.h"

namespace grouser {

/// Hides collision meshes and lower levels of detail, which can be recognised only by their names.
void hideCollidersAndLods(Survey& survey);

/// Hides the sheets on which a model stands, whichever way is up.
void hideGroundPlanes(Survey& survey);

/// Hides a smaller ground plane, boxes around the whole vehicle, and spare parts that lie apart from the vehicle or
/// reach into the ground. Call once the running gear is known.
void hideStrays(Survey& survey);

}  // namespace grouser
