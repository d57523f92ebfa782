#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// The islands, and the nodes of several, that are round seen along X once `turn` is applied. One that spans both sides
/// of a vehicle gives a round at each end. With `rings`, loops of edges within larger islands count too.
std::vector<WheelStation> findRounds(const Survey& survey, const Mat3& turn, bool rings);

}  // namespace grouser
