#pragma once

#include <unordered_map>

#include <assimp/scene.h>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

struct PlacedNode {
  int index = 0;
  Mat4 world{1};      ///< To the imported frame, from the node's meshes.
  Mat4 geometric{1};  ///< The last part of `world`, which FBX applies to the meshes but not to the children.
  Vec3 rescale{1};    ///< What its way of inheriting scale does to its own.
};
using PlacedNodes = std::unordered_map<const aiNode*, PlacedNode>;

/// Which of a file's UV sets become a vertex's `uv` and its `secondUv`.
struct UvSource {
  int firstSet = 0;
  UvTransform firstTransform;  ///< Is baked in.
  int secondSet = 1;
};

struct VertexSource {
  UvSource uvs;
  bool linearColours = false;
};

Result<Mesh> readMesh(const aiScene& scene, const aiMesh& source, const PlacedNode& owner, const PlacedNodes& nodes,
                      const VertexSource& how);

}  // namespace grouser
