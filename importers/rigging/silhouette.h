#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Road wheels for a model that has no whole circle to show: under the arcs on which it stands, or along two rails that
/// rise at their ends, as solid tracks do. They are in the frame that `turn` gives, with X counted from `middle`. None
/// for a model that stands on anything else.
std::vector<WheelStation> stationsFromSilhouette(const Survey& survey, const Mat3& turn, double& middle);

}  // namespace grouser
