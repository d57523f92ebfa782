#pragma once

#include "simcore/level/level.h"
#include "simcore/view/scene.h"

namespace grouser {

/// The lines that explain a selected entity's components: a character's capsule and rays, a launcher's turning circles,
/// a target's round, and where a camera will be.
void addGizmos(Lines& lines, const Level& level, const ModelLibrary& models, const Entity& entity);

}  // namespace grouser
