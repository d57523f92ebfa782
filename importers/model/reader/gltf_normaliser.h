// Rewrites a glTF file in a plain form that Assimp reads correctly. Assimp assumes that every attribute is a float,
// supports neither meshopt nor instancing, and ignores extensionsRequired.
#pragma once

#include <string>

#include "importers/model/reader/gltf_document.h"

namespace grouser {

/// Returns a GLB of the document's nodes, meshes, skins and animations, with plain floats in one buffer. Each material
/// is a placeholder named after its index in the document. Throws as GltfDocument does.
std::string normaliseGltf(GltfDocument& document);

}  // namespace grouser
