#pragma once

#include "importers/model/reader/mesh_reader.h"

namespace grouser {

/// Samples each of the scene's animations on the model's nodes. `frame` is from the scene's root to the imported frame.
std::vector<Clip> readClips(const aiScene& scene, const PlacedNodes& nodes, const Mat4& frame);

}  // namespace grouser
