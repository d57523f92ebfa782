#pragma once

#include <functional>
#include <string>

#include "importers/model/model_file.h"
#include "simcore/level/model_library.h"
#include "simcore/world/simulation.h"

namespace grouser {

// A failure gives only the cause.

Result<std::string> levelGlb(const Level& level, const ModelLibrary& models);
/// Without materials' colours or anything that moves.
std::string levelObj(const Level& level, const ModelLibrary& models);
/// From where the simulation stands to step `last`, by calls of `step`.
Result<std::string> runGlb(Simulation& simulation, const ModelLibrary& models, std::int64_t last,
                           const std::function<void()>& step, ReadWatch* watch = nullptr);

}  // namespace grouser
