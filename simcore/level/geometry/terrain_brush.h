#pragma once

#include <functional>
#include <memory>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

/// The terrain with each grid point under `area` given to `change`, with its place in the world and its material. Tiles
/// that come out the same are shared.
std::shared_ptr<const Terrain> changeTerrain(
    const Terrain& terrain, const Box& area,
    const std::function<TerrainSample(const Vec3& point, int material)>& change);

}  // namespace grouser
