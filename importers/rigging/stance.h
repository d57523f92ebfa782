// Finds a vehicle's stance: which way is up, which way its axles lie, and which round parts are its road wheels.
#pragma once

#include "importers/rigging/survey.h"

namespace grouser {

/// Finds the orientation in which the model stands on a row of mirrored wheels, moves the survey into that frame and
/// fills in its wheel stations. Sets the rig's up, yaw and forward, though forward may later be reversed. Returns false
/// for a model that has no such row.
bool findStance(Survey& survey, Rig& rig);

}  // namespace grouser
