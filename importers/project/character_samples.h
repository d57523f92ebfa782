#pragma once

#include <string>

#include "importers/project/project.h"

namespace grouser {

/// A loose block on the Blocks layer, tall enough for the hands. It stands on `position`.
Entity makeBlock(const std::string& name, const Vec3& position);

Result<Project> makeDiver();
Result<Project> makePush();

}  // namespace grouser
