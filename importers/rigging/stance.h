#pragma once

#include "importers/rigging/survey.h"

namespace grouser {

/// Finds the way up in which the model stands on a row of wheels that mirror each other, moves the survey into that
/// frame and gives it its stations. It sets the rig's up and yaw, and a forward that may yet be the reverse. Returns
/// false for a model that has no such row.
bool findStance(Survey& survey, Rig& rig);

}  // namespace grouser
