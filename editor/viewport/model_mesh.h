// A model's meshes laid out for the GPU.
#pragma once

#include <cstdint>
#include <vector>

#include "simcore/level/geometry/model.h"

namespace grouser {

/// As model.vert takes it. Slots and joints are places in the palette.
struct ModelVertex {
  Vec3f position;
  Vec3f normal;
  Vec3f uvSlot;
  Vec4f joints;
  Vec4f weights;
  Vec4f secondUvColour;  ///< U, V, then red, green and blue as the bytes of one number, then alpha.
};

struct ModelMesh {
  std::vector<ModelVertex> vertices;
  std::vector<std::uint32_t> indices;

  /// Adds a mesh whose node has that slot, and whose joints have those after it. With a `featureSize` it is
  /// simplified, and smaller features may be gone.
  void add(const Mesh& mesh, int slot, double featureSize = 0);
};

}  // namespace grouser
