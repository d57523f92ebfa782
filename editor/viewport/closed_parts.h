// Finds the parts of a mesh whose back faces can never be seen from outside.
#pragma once

#include <array>

#include "simcore/level/geometry/model.h"

namespace grouser {

/// A mesh's indices in two lists: first those of its open parts, and then those of its closed ones. A closed part has
/// no holes and faces outward, so it looks the same with its back faces culled.
std::array<std::vector<std::uint32_t>, 2> splitByClosure(const Mesh& mesh);

}  // namespace grouser
