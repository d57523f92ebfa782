#pragma once

#include <memory>
#include <vector>

#include "simcore/geometry/rigged_model.h"
#include "simcore/geometry/terrain.h"
#include "simcore/roads/path.h"

namespace grouser {

/// Asphalt with painted arrows along `centre`, and plain asphalt along each of `joins`, draped over the terrain. Its
/// vertices are relative to `origin`.
std::shared_ptr<const RiggedModel> buildRoadSurface(const Path& centre, const std::vector<Path>& joins, double width,
                                                    const Terrain& terrain, const Vec3& origin);

}  // namespace grouser
