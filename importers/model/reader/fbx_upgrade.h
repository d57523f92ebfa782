#pragma once

#include <string>

#include "importers/model/reader/fbx_records.h"

namespace grouser {

/// A file of version 6.1 as the text of one of version 7.4, which Assimp reads: its nodes, meshes, materials,
/// textures, skins and takes. Curves become straight between their keys.
std::string upgradeFbx(const FbxRecord& file);

}  // namespace grouser
