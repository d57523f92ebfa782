#pragma once

#include <cstdint>
#include <vector>

#include "simcore/geometry/model.h"

namespace grouser {

/// As model.vert takes it. Slots and joints are places in the palette.
struct ModelVertex {
  Vec3f position;
  Vec3f normal;
  Vec3f uvSlot;
  Vec4f joints;
  Vec4f weights;
};

struct ModelMesh {
  std::vector<ModelVertex> vertices;
  std::vector<std::uint32_t> indices;

  /// Adds a mesh whose node has that slot, and whose joints have those after it. Corners in one cube of side `cell`
  /// are drawn together and the triangles between them left out, as by Rossignac and Borrel. Unlike a library's
  /// simplifiers, it keeps each triangle's own normals and UVs, and so suits the flat faces of vehicles and buildings.
  void add(const Mesh& mesh, int slot, double cell = 0);
};

}  // namespace grouser
