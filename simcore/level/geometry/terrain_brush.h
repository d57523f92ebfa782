// Applies a change of height or material to a region of the terrain.
#pragma once

#include <functional>
#include <memory>

#include "simcore/level/geometry/terrain.h"

namespace grouser {

/// Returns a new terrain in which each grid point under `area` is replaced by `change(world position, material)`.
/// Unchanged tiles are shared with the original.
std::shared_ptr<const Terrain> changeTerrain(
    const Terrain& terrain, const Box& area,
    const std::function<TerrainSample(const Vec3& point, int material)>& change);

}  // namespace grouser
