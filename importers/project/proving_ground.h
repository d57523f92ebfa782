// Builds the proving ground sample: a test course for vehicles.
#pragma once

#include "importers/project/project.h"

namespace grouser {

/// The player's tank, facing lanes of slopes, steps, trenches, bumps, mud and ice.
Result<Project> makeProvingGround();

}  // namespace grouser
