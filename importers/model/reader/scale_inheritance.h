#pragma once

#include <vector>

#include <assimp/scene.h>

#include "simcore/core/math.h"

namespace grouser {

/// Assimp has every FBX node inherit its parent's whole transform. FBX has two more ways: a node may take its parent's
/// scale along its own axes, or not at all, as Maya's joints do.
class ScaleInheritance {
 public:
  /// Corrects the rest matrix of the next node, and returns the factor that this puts on its own scale. `above` is that
  /// of its parent, or null.
  Vec3 add(const aiNode& node, const Mat4* above, int parent, Mat4& rest);

 private:
  struct Scales {
    Vec3 whole{1};
    Vec3 inherited{1};  ///< The part of `whole` that was not its own.
  };

  std::vector<Scales> nodes_;
};

}  // namespace grouser
