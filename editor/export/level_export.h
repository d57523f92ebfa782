// Writes a whole level as GLB or OBJ, and a run as an animated GLB.
#pragma once

#include <set>
#include <string>

#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "simcore/level/model_library.h"
#include "simcore/sim/recording/run.h"

namespace grouser {

// An error from these functions gives only the cause. The caller adds the file's name.

/// Writes the level at rest, with its bodies and colliders. The entities in `leftOut` are neither drawn nor solid.
Result<> writeLevelGlb(const Level& level, const ModelLibrary& models, const ByteSink& sink,
                       const std::set<Id>& leftOut = {});
/// Writes the level at rest. Materials are named, but no MTL file is written.
void writeLevelObj(const Level& level, const ModelLibrary& models, const ByteSink& sink);
/// Steps the run from its current step to step `last`, and writes the motion as an animation.
Result<> writeRunGlb(Run& run, std::int64_t last, const ByteSink& sink, ReadWatch* watch = nullptr);

}  // namespace grouser
