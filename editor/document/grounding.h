// Keeps what stands on the ground standing there, when the terrain or a road changes under it.
#pragma once

#include "simcore/view/level_scene.h"

namespace grouser {

/// The edit that follows up `applied`. `before` is the land as it was, and `level` and `scene` are as they are now.
Edit followGround(const Level& level, const LevelScene& scene, const Land& before, const Edit& applied);

}  // namespace grouser
