// Resolves an entity's automatic vehicle, driver and character settings without running the level.
#pragma once

#include "simcore/level/model_library.h"

namespace grouser {

/// The entity with each automatic field set to the value that play would give it.
Entity withAutomaticValues(const Level& level, const ModelLibrary& models, Entity entity);

}  // namespace grouser
