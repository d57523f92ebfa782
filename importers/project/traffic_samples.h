// Builds the sample projects that show traffic.
#pragma once

#include "importers/project/project.h"

namespace grouser {

/// A one-lane circular road 1,000 m long, with identical vehicles 5 m long.
Result<Project> makeRing();
/// A high street through an all-way stop, traffic lights and a roundabout, within a ring road.
Result<Project> makeCrossing();

}  // namespace grouser
