#pragma once

#include <string>

#include <assimp/scene.h>

#include "simcore/geometry/model.h"

namespace grouser {

/// Fills in the materials of a model whose meshes have been read, and warns of each texture that is missing.
void readMaterials(const aiScene& scene, const std::string& modelPath, Model& model);

}  // namespace grouser
