// Builds the sample projects that show a character on foot.
#pragma once

#include <string>

#include "importers/project/project.h"

namespace grouser {

/// A pushable block on the Blocks layer, tall enough for a character's hands to reach. Its base is at `position`.
Entity makeBlock(const std::string& name, const Vec3& position);

Result<Project> makeDiver();
Result<Project> makePush();

}  // namespace grouser
