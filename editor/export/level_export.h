#pragma once

#include <string>

#include "importers/files/files.h"
#include "importers/model/model_file.h"
#include "simcore/level/model_library.h"
#include "simcore/sim/recording/run.h"

namespace grouser {

// A failure gives only the cause.

Result<> writeLevelGlb(const Level& level, const ModelLibrary& models, const ByteSink& sink);
/// Without materials' colours or anything that moves.
void writeLevelObj(const Level& level, const ModelLibrary& models, const ByteSink& sink);
/// From where the run stands to step `last`.
Result<> writeRunGlb(Run& run, std::int64_t last, const ByteSink& sink, ReadWatch* watch = nullptr);

}  // namespace grouser
