#pragma once

#include "importers/project/project.h"

namespace grouser {

// Levels to start from. Each is also a sample.

/// Rolling hills round a level middle.
Result<Project> makeHills();
/// A closed road with traffic on it, and the tank beside it.
Result<Project> makeCircuit();

}  // namespace grouser
