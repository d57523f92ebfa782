// Finds candidate wheels ("rounds"): parts of a model whose outline is a circle when seen along the axle.
#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// The islands, and whole nodes of several islands, that are round seen along X after `turn`, largest first. An axle
/// modelled with both its wheels gives a candidate at each end. With `rings`, circular edge loops within larger islands
/// count too.
std::vector<WheelStation> findWheelCandidates(const Survey& survey, const Mat3& turn, bool rings);

}  // namespace grouser
