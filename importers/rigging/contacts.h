// Assigns small fittings to the hull, the turret or the gun, according to which of those they touch.
#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Spreads roles by contact from the islands in `anchors` to those in `loose`. Each loose island takes the role that it
/// touches most, and passes it on. Returns the islands that were never reached.
std::vector<int> spreadByContact(Survey& survey, const std::vector<int>& anchors, std::vector<int> loose);

}  // namespace grouser
