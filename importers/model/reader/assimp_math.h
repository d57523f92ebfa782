// Converts Assimp's vectors and row-major matrices to Grouser's types.
#pragma once

#include <assimp/types.h>

#include "simcore/core/math.h"

namespace grouser {

inline Vec3 fromAssimp(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline Mat4 fromAssimp(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

}  // namespace grouser
