// Encodes and decodes a terrain tile's binary file. docs/project-format.md describes the format.
#pragma once

#include <memory>
#include <string>

#include "simcore/core/result.h"
#include "simcore/level/geometry/terrain.h"

namespace grouser {

std::string encodeTile(const TerrainTile& tile);
Result<std::shared_ptr<const TerrainTile>> decodeTile(const std::string& bytes);

}  // namespace grouser
