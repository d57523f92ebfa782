#pragma once

#include "importers/project/project.h"

namespace grouser {

/// The player's tank before lanes of slopes, steps, trenches, bumps, mud and ice.
Result<Project> makeProvingGround();

}  // namespace grouser
