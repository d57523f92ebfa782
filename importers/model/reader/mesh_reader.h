// Converts an Assimp mesh to a Mesh: vertices in the imported frame, UVs, colours and skin weights.
#pragma once

#include <unordered_map>

#include <assimp/scene.h>

#include "simcore/core/result.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

struct PlacedNode {
  int index = 0;
  Mat4 world{1};      ///< From the space of the node's meshes to the imported frame.
  Mat4 geometric{1};  ///< The last factor of `world`, which FBX applies to the meshes but not to the children.
  Vec3 rescale{1};    ///< The factor that ScaleInheritance applies to the node's own scale.
};
using PlacedNodes = std::unordered_map<const aiNode*, PlacedNode>;

/// Which of a file's UV sets become a vertex's `uv` and its `secondUv`.
struct UvSource {
  int firstSet = 0;
  UvTransform firstTransform;  ///< Baked into `uv`.
  int secondSet = 1;
};

struct VertexSource {
  UvSource uvs;
  bool linearColours = false;
};

Result<Mesh> readMesh(const aiScene& scene, const aiMesh& source, const PlacedNode& owner, const PlacedNodes& nodes,
                      const VertexSource& how);

}  // namespace grouser
