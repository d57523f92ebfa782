// A model's meshes, laid out as vertex and index buffers for the GPU.
#pragma once

#include <cstdint>
#include <vector>

#include "simcore/level/geometry/model.h"

namespace grouser {

/// The vertex layout of model.vert. The slot and the joints are indices into the matrix palette (see ModelView).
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

  /// Appends a mesh. Its node uses palette entry `slot`, and its joints use the entries that follow. A positive
  /// `featureSize` simplifies the mesh, which may remove smaller features.
  void add(const Mesh& mesh, int slot, double featureSize = 0);
};

}  // namespace grouser
