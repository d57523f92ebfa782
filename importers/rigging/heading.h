// Measures the features that tell a vehicle's front from its rear.
#pragma once

#include "importers/rigging/body_profile.h"
#include "importers/rigging/evidence.h"

namespace grouser {

/// The evidence that the front is the survey's +Z, from the names and the shape. It is negative for -Z.
Evidence weighHeading(const Survey& survey, const BodyProfile& body);

/// From -1 to 1: how much the end at +Z looks like a trailer's tongue, less how much the other does.
double tongueAhead(const BodyProfile& body);

}  // namespace grouser
