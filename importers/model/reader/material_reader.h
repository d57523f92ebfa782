// Gives a model its materials, whatever its format, and finds the textures of those that name none.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <assimp/scene.h>

#include "importers/model/reader/file_locator.h"
#include "importers/model/reader/gltf_document.h"
#include "importers/model/reader/mesh_reader.h"
#include "importers/model/reader/texture_loader.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// Material data that Assimp does not pass on, and that is read from the file directly.
struct MaterialSources {
  GltfDocument* gltf = nullptr;
  std::map<std::string, TextureMapping> objMappings;  ///< By a material's name.
};

class MaterialReader {
 public:
  MaterialReader(const aiScene& scene, MaterialSources sources, FileLocator& locator, Model& model);

  /// How to read the vertices of a mesh with that material.
  VertexSource vertexSource(unsigned material) const;
  /// Fills in the materials once the meshes have been read, and warns of each texture that is missing.
  void readAll();

 private:
  Material readOne(const aiMaterial& source, const std::vector<Mesh*>& users);
  Material readWithAssimp(const aiMaterial& source);
  void readAlpha(const aiMaterial& source, Material& material);
  void readFinish(const aiMaterial& source, Material& material);
  void readEmission(const aiMaterial& source, Material& material);
  void settleColours(Material& material, const std::vector<Mesh*>& users) const;
  void adoptNearbyImages(const std::vector<std::vector<Mesh*>>& users);
  TextureMapping mappingOf(const aiMaterial& source) const;
  /// Null where the material has no such map.
  std::shared_ptr<const Image> imageOf(const aiMaterial& source, aiTextureType type);
  Colour colourOf(const aiMaterial& source, const char* key, float usual) const;

  const aiScene& scene_;
  MaterialSources sources_;
  Model& model_;
  TextureLoader textures_;
  bool isFbx_;
  bool isLinear_;  ///< Blender stores linear colours; other tools store gamma-encoded ones.
};

}  // namespace grouser
