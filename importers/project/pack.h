// Packs a project and the files that it uses into one self-contained folder.
#pragma once

#include <string>
#include <vector>

#include "simcore/level/geometry/assets.h"
#include "simcore/level/level.h"

namespace grouser {

/// Writes `folder`/NAME.grouser, with copies of the level's models, images and sounds. The folder must be new or empty.
/// Returns a message for each file that was left out.
Result<std::vector<std::string>> packProject(Level level, const Assets& assets, const std::string& folder,
                                             const std::string& name);

}  // namespace grouser
