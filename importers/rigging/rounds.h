#pragma once

#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// The shells, and the nodes of several, that are round seen along X once `turn` is applied. One that spans both sides
/// of a vehicle gives a round at each end. With `rings`, loops of edges within larger shells count too.
std::vector<Station> findRounds(const Survey& survey, const Mat3& turn, bool rings);

}  // namespace grouser
