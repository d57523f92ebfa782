// Reads a glTF material from the file's own JSON. Assimp loses texture transforms and WebP images, and its versions
// disagree on where the metal-roughness texture goes. These throw as GltfDocument does.
#pragma once

#include <string>
#include <vector>

#include <assimp/material.h>

#include "importers/model/reader/gltf_document.h"
#include "importers/model/reader/mesh_reader.h"
#include "importers/model/reader/texture_loader.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// The document's material for a placeholder that normaliseGltf wrote. Empty for a primitive with no material.
const GltfJson& gltfMaterialOf(const GltfDocument& document, const aiMaterial& placeholder);

/// Which of the file's UV sets fill the two UVs of a vertex, for meshes with this material.
UvSource gltfUvSource(const GltfJson& material);
bool namesBaseTexture(const GltfJson& material);
Material readGltfMaterial(const GltfJson& material, GltfDocument& document, TextureLoader& textures,
                          std::vector<std::string>& warnings);

}  // namespace grouser
