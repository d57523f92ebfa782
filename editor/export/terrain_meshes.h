// Turns the terrain into meshes for export.
#pragma once

#include <functional>
#include <vector>

#include "simcore/level/geometry/model.h"
#include "simcore/level/level.h"

namespace grouser {

/// One material for each of the terrain's ground materials, and at least one.
std::vector<Material> terrainMaterials(const Level& level);

/// Gives the terrain as many small meshes, one after another, since the largest would not fit in memory as one. Each
/// has one material, and few enough vertices for 16-bit indices. It stops when `take` returns false.
void visitTerrainMeshes(const Terrain& terrain, const std::function<bool(const Mesh&)>& take);

}  // namespace grouser
