// Builds the showcase sample.
#pragma once

#include "importers/project/project.h"

namespace grouser {

/// A village in hills, with traffic, a tank and things for it to drive over.
Result<Project> makeShowcase();

}  // namespace grouser
