#include "editor/viewport/model_mesh.h"

#include "editor/viewport/simplify.h"

namespace grouser {

void ModelMesh::add(const Mesh& mesh, int slot, double featureSize) {
  if (featureSize > 0) return add(simplified(mesh, featureSize), slot);
  const auto first = static_cast<std::uint32_t>(vertices.size());
  const auto own = static_cast<float>(slot);
  for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
    const Vertex& source = mesh.vertices[i];
    const Vec4f colour(source.colour);
    ModelVertex& vertex = vertices.emplace_back(
        ModelVertex{source.position,
                    source.normal,
                    {source.uv, own},
                    Vec4f(own),
                    {1, 0, 0, 0},
                    {source.secondUv, colour.r * 65536 + colour.g * 256 + colour.b, colour.a / 255}});
    for (int k = 0; k < 4 && mesh.skinned(); ++k) {
      vertex.joints[k] = own + 1 + static_cast<float>(mesh.influences[i].joints[k]);
      vertex.weights[k] = mesh.influences[i].weights[k];
    }
  }
  for (const std::uint32_t index : mesh.indices) indices.push_back(first + index);
}

}  // namespace grouser
