// Builds the template levels that a new project can start from. Each is also a sample.
#pragma once

#include "importers/project/project.h"

namespace grouser {

/// Rolling hills around a flat middle.
Result<Project> makeHills();
/// A closed road with traffic on it, and the tank beside it.
Result<Project> makeCircuit();

}  // namespace grouser
