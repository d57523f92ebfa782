// Exports a level as a Godot 4 project. docs/godot.md describes what it holds.
#pragma once

#include <string>

#include "importers/project/output_guard.h"
#include "simcore/level/model_library.h"

namespace grouser {

/// Makes the project, or updates our files in one that is there. Returns a note for the user, which may be empty. A
/// failure gives only the cause.
Result<std::string> exportGodot(const Level& level, const ModelLibrary& models, const OutputGuard& guard,
                                const std::string& folder);

}  // namespace grouser
