#pragma once

#include <string>
#include <vector>

#include "simcore/level/geometry/assets.h"
#include "simcore/level/level.h"

namespace grouser {

/// Writes `folder`/NAME.grouser, with copies of the models and the images that it uses. The folder must be new or
/// empty. Returns what could not be taken along.
Result<std::vector<std::string>> packProject(Level level, const Assets& assets, const std::string& folder,
                                             const std::string& name);

}  // namespace grouser
