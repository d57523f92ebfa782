// Converts FBX 6.1 to FBX 7.4, which Assimp can read.
#pragma once

#include <string>

#include "importers/model/reader/fbx_records.h"

namespace grouser {

/// Returns the text of an FBX 7.4 file with the same nodes, meshes, materials, textures, skins and takes (animations).
/// Animation curves become linear between their keys.
std::string upgradeFbx(const FbxRecord& file);

}  // namespace grouser
