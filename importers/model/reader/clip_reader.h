// Converts Assimp's animations to clips with evenly spaced keys.
#pragma once

#include "importers/model/reader/mesh_reader.h"

namespace grouser {

/// Samples each of the scene's animations on the model's nodes. `frame` transforms the scene's root to the imported
/// frame (metres, +Y up).
std::vector<Clip> readClips(const aiScene& scene, const PlacedNodes& nodes, const Mat4& frame);

}  // namespace grouser
