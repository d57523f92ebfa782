// Finds candidate wheels ("rounds"): parts of a model whose outline is a circle when seen along the axle.
#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// The islands, and whole nodes of several islands, that are round seen along X, largest first. An axle
/// modelled with both its wheels gives a candidate at each end. With `rings`, circular edge loops within larger islands
/// count too.
std::vector<WheelStation> findWheelCandidates(const Survey& survey, bool rings);
/// The islands of about the size of one that the user says is a wheel, whatever their shape, largest first.
std::vector<WheelStation> partsLike(const Survey& survey, int wheel);

}  // namespace grouser
