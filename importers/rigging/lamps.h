// Tells a vehicle's ends apart by their colours, whether those come from materials, vertices or textures.
#pragma once

#include "importers/rigging/evidence.h"
#include "importers/rigging/survey.h"

namespace grouser {

/// The evidence that the front is the survey's +Z: red lamps at the back, and white ones and more glass at the front.
Evidence weighLamps(const Survey& survey, const Box& body);

}  // namespace grouser
