// Applies the FBX InheritType property, which Assimp ignores.
#pragma once

#include <vector>

#include <assimp/scene.h>

#include "simcore/core/math.h"

namespace grouser {

/// Assimp makes every FBX node inherit its parent's whole transform. FBX has two more modes: a node may apply its
/// parent's scale along its own axes, or ignore it, as Maya's joints do (segment scale compensation).
class ScaleInheritance {
 public:
  /// Corrects `rest`, the node's rest matrix, and returns the resulting factor on its local scale. Call once per node,
  /// in index order. `above` is the parent's rest matrix, or null for a root.
  Vec3 add(const aiNode& node, const Mat4* above, int parent, Mat4& rest);

 private:
  struct Scales {
    Vec3 whole{1};
    Vec3 inherited{1};  ///< The factor of `whole` that came from the node's ancestors.
  };

  std::vector<Scales> nodes_;
};

}  // namespace grouser
