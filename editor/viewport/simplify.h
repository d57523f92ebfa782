// Simplifies a mesh, to make its coarser levels of detail.
#pragma once

#include "simcore/level/geometry/model.h"

namespace grouser {

/// The mesh with fewer triangles. Features of its default pose that are smaller than `featureSize` may be gone.
Mesh simplified(const Mesh& mesh, double featureSize);

}  // namespace grouser
