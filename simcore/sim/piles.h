#pragma once

#include <map>

#include "simcore/level/model_library.h"

namespace grouser {

/// How many moving bodies may begin a run inside each other. The solver pushes that many apart.
inline constexpr int mostBodiesInOnePlace = 8;

/// Finds the moving bodies that would begin inside more of the others than that, and gives each a free place nearby, in
/// the world. Left where they are, every pair of them would need a contact, at the cost of the square of their number.
std::map<Id, Vec3> spreadPiles(const Level& level, const ModelLibrary& models);

}  // namespace grouser
