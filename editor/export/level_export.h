#pragma once

#include <string>

#include "importers/model/model_file.h"
#include "simcore/level/model_library.h"
#include "simcore/recording/run.h"

namespace grouser {

// A failure gives only the cause.

Result<std::string> levelGlb(const Level& level, const ModelLibrary& models);
/// Without materials' colours or anything that moves.
std::string levelObj(const Level& level, const ModelLibrary& models);
/// From where the run stands to step `last`.
Result<std::string> runGlb(Run& run, std::int64_t last, ReadWatch* watch = nullptr);

}  // namespace grouser
