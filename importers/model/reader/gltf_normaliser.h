// Rewrites a glTF file in the plain form that Assimp reads rightly. Assimp takes every attribute for floats, knows
// neither meshopt nor instancing, and ignores extensionsRequired.
#pragma once

#include <string>

#include "importers/model/reader/gltf_document.h"

namespace grouser {

/// A GLB of the document's nodes, meshes, skins and animations, with plain floats in one buffer. Each material is empty
/// but for its name, which is its number in the document. Throws as GltfDocument does.
std::string normaliseGltf(GltfDocument& document);

}  // namespace grouser
