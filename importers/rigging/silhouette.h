// The fallback for a model with no round parts: infers its road wheels from the outline where it meets the ground.
#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Places road wheels in the arcs on which the model stands, or along two rails that rise at their ends, as solid
/// tracks do. Returns none for a model that stands on anything else. Positions are in the frame that `turn` gives, with
/// X measured from the centre plane, whose position is returned in `middle`.
std::vector<WheelStation> stationsFromSilhouette(const Survey& survey, const Mat3& turn, double& middle);

}  // namespace grouser
