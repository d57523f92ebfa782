// Separates moving bodies that would start a run piled inside one another.
#pragma once

#include <map>

#include "simcore/level/model_library.h"

namespace grouser {

/// The most moving bodies that may start a run overlapping at one point. The solver can separate this many.
inline constexpr int mostBodiesInOnePlace = 8;

/// Returns a nearby world position for each moving body beyond that limit. Left in place, a pile of n bodies would need
/// O(n²) contacts.
std::map<Id, Vec3> spreadPiles(const Level& level, const ModelLibrary& models);

}  // namespace grouser
