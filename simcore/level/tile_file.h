#pragma once

#include <memory>
#include <string>

#include "simcore/core/result.h"
#include "simcore/level/geometry/terrain.h"

// The bytes of a terrain tile's file. docs/project-format.md describes them.
namespace grouser {

std::string encodeTile(const TerrainTile& tile);
Result<std::shared_ptr<const TerrainTile>> decodeTile(const std::string& bytes);

}  // namespace grouser
