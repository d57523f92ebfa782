// Upgrades project files from older format versions.
#pragma once

#include "simcore/level/fields/json.h"

namespace grouser {

/// The version that this program writes.
int formatVersion();

/// Checks that the JSON is a project, and brings it up to the current version one step at a time.
Result<> migrate(Json& project);

}  // namespace grouser
