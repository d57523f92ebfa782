// Draws guide lines for the components of a selected entity.
#pragma once

#include "simcore/level/level.h"
#include "simcore/view/scene.h"

namespace grouser {

/// Adds a character's capsule and rays, a launcher's turning circles, a target's patrol route and a camera's frustum.
void addGizmos(Lines& lines, const Level& level, const ModelLibrary& models, const Entity& entity);

}  // namespace grouser
