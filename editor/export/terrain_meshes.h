// Turns the terrain into meshes for export.
#pragma once

#include <functional>
#include <vector>

#include "simcore/level/geometry/model.h"
#include "simcore/level/level.h"

namespace grouser {

/// One material for each of the terrain's ground materials, and at least one.
std::vector<Material> terrainMaterials(const Level& level);
/// The same materials, with their colours in one texture that covers the whole terrain.
std::vector<Material> mappedMaterials(const Terrain& terrain, std::vector<Material> materials);

/// Gives the terrain as many small meshes, one after another, since the largest would not fit in memory as one. Each
/// is one material of one tile. Its first UVs are for that texture, and its second repeat, for a texture of fine
/// detail. It stops when `take` returns false.
void visitTerrainMeshes(const Terrain& terrain, const std::function<bool(const Mesh&)>& take);

}  // namespace grouser
