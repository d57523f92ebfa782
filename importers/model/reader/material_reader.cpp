#include "importers/model/reader/material_reader.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "importers/files/files.h"
#include "importers/model/reader/gltf_materials.h"

namespace grouser {
namespace {

/// Whether a colour is the light grey or white that tools give a material which nobody has coloured.
bool isUncoloured(const Colour& colour) {
  constexpr float darkest = 0.5F;
  constexpr float mostHue = 0.02F;
  return colour.r > darkest && std::abs(colour.r - colour.g) + std::abs(colour.r - colour.b) < mostHue;
}

std::string nameOfMaterial(const aiMaterial& source) {
  aiString name;
  source.Get(AI_MATKEY_NAME, name);
  return name.C_Str();
}

aiTextureType baseSlotOf(const aiMaterial& source) {
  return source.GetTextureCount(aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
}

}  // namespace

MaterialReader::MaterialReader(const aiScene& scene, MaterialSources sources, FileLocator& locator, Model& model)
    : scene_(scene),
      sources_(std::move(sources)),
      model_(model),
      textures_(locator, model.warnings),
      isFbx_(fileExtension(locator.modelPath()) == "fbx") {
  aiString generator;
  if (scene.mMetaData) scene.mMetaData->Get("SourceAsset_Generator", generator);
  isLinear_ = std::string_view(generator.C_Str()).starts_with("Blender");
}

VertexSource MaterialReader::vertexSource(unsigned material) const {
  if (material >= scene_.mNumMaterials) return {};
  const aiMaterial& source = *scene_.mMaterials[material];
  if (sources_.gltf) return {gltfUvSource(gltfMaterialOf(*sources_.gltf, source)), true};
  const TextureMapping mapping = mappingOf(source);
  return {{mapping.uvSet, mapping.transform, mapping.uvSet == 0 ? 1 : 0}};
}

void MaterialReader::readAll() {
  std::vector<std::vector<Mesh*>> users(scene_.mNumMaterials);
  for (Mesh& mesh : model_.meshes) users.at(mesh.material).push_back(&mesh);
  for (std::size_t i = 0; i < users.size(); ++i) model_.materials.push_back(readOne(*scene_.mMaterials[i], users[i]));
  adoptNearbyImages(users);
  // In glTF the colour, the texture and the vertices' colours multiply. Elsewhere one takes the place of the others.
  for (std::size_t i = 0; i < users.size() && !sources_.gltf; ++i) settleColours(model_.materials[i], users[i]);
}

Material MaterialReader::readOne(const aiMaterial& source, const std::vector<Mesh*>& users) {
  const GltfJson* gltf = sources_.gltf ? &gltfMaterialOf(*sources_.gltf, source) : nullptr;
  if (users.empty()) return {gltf ? gltf->value("name", "") : nameOfMaterial(source)};
  Material material =
      gltf ? readGltfMaterial(*gltf, *sources_.gltf, textures_, model_.warnings) : readWithAssimp(source);
  const bool namesImage = gltf ? namesBaseTexture(*gltf) : source.GetTextureCount(baseSlotOf(source)) > 0;
  if (namesImage && !material.texture) material.colour = missingTextureGrey;
  return material;
}

Material MaterialReader::readWithAssimp(const aiMaterial& source) {
  constexpr float usualGrey = 0.8F;
  Material material{nameOfMaterial(source), colourOf(source, "$clr.diffuse", usualGrey),
                    imageOf(source, baseSlotOf(source))};
  material.textureWrap = material.normalMapping.wrap = material.emissionMapping.wrap = mappingOf(source).wrap;
  readFinish(source, material);
  readAlpha(source, material);
  // FBX exporters fill in an emissive colour that the author never saw.
  if (!isFbx_) readEmission(source, material);
  return material;
}

void MaterialReader::readAlpha(const aiMaterial& source, Material& material) {
  if (source.GetTextureCount(aiTextureType_OPACITY) > 0) {
    material.mask = imageOf(source, aiTextureType_OPACITY);
    if (material.mask && material.texture && material.mask->bytes == material.texture->bytes) material.mask = nullptr;
    // Blender links every texture to the opacity slot too, so that link alone does not mean a cut-out.
    if (material.mask || !isLinear_) material.cutOut = true;
  }
  // Exporters disagree on whether an opacity of 0 means clear or solid. Nobody models an invisible surface, so both 0
  // and 1 are read as solid.
  constexpr float leastVisible = 0.02F;
  float opacity = 1;
  source.Get(AI_MATKEY_OPACITY, opacity);
  material.blends = opacity > leastVisible && opacity < 1 - leastVisible;
  if (material.blends) material.alpha = opacity;
}

void MaterialReader::readFinish(const aiMaterial& source, Material& material) {
  material.normalMap = imageOf(source, aiTextureType_NORMALS);
  float shininess = 0;
  if (source.Get(AI_MATKEY_SHININESS, shininess) != AI_SUCCESS || !(shininess > 0)) return;
  // Exporters' default shininess would make everything look wet.
  constexpr float leastRoughness = 0.35F;
  // Blender writes shininess = 100 (1 - roughness)². Other tools write the Phong exponent.
  const float roughness = isLinear_ ? 1 - std::sqrt(shininess) / 10 : std::pow(2 / (shininess + 2), 0.25F);
  material.roughness = std::max(roughness, leastRoughness);
}

void MaterialReader::readEmission(const aiMaterial& source, Material& material) {
  if (source.GetTextureCount(aiTextureType_EMISSIVE) > 0) {
    material.emissionMap = imageOf(source, aiTextureType_EMISSIVE);
    material.emission = Vec3f(material.emissionMap ? 1 : 0);
  } else {
    material.emission = glm::pow(colourOf(source, "$clr.emissive", 0).vector(), Vec3f(displayGamma));
  }
}

/// Picks one source of colour: the texture, else the vertex colours, else the material's colour. In FBX, vertex colours
/// are often shader masks, so they are used only if the material is uncoloured.
void MaterialReader::settleColours(Material& material, const std::vector<Mesh*>& users) const {
  const auto isPainted = [](const Mesh* mesh) {
    const auto isBlack = [](const Vertex& vertex) { return Vec3f(vertex.colour) == Vec3f(0); };
    // A layer of colours that was never painted is all black or all white.
    return mesh->hasVertexColours() && !std::ranges::all_of(mesh->vertices, isBlack);
  };
  const bool shown =
      !material.texture && (!isFbx_ || isUncoloured(material.colour)) && std::ranges::any_of(users, isPainted);
  const VertexColour plain = shown ? VertexColour(glm::round(material.colour.vector() * 255.F), 255) : Vertex().colour;
  for (Mesh* mesh : users) {
    if (shown && mesh->hasVertexColours()) continue;
    for (Vertex& vertex : mesh->vertices) vertex.colour = plain;
  }
  if (shown || material.texture) material.colour = {};
}

/// Gives each material that has UVs but no image a colour map from near the model. Any map will do only in a model with
/// no image at all, and for a material that nobody has coloured or that is the only one.
void MaterialReader::adoptNearbyImages(const std::vector<std::vector<Mesh*>>& users) {
  const bool isBare =
      std::ranges::none_of(model_.materials, [](const Material& material) { return material.texture != nullptr; });
  const bool hasOneMaterial = std::ranges::count_if(users, [](const auto& meshes) { return !meshes.empty(); }) == 1;
  const auto isMapped = [&](const Mesh* mesh) {
    const auto differs = [&](const Vertex& vertex) { return vertex.uv != mesh->vertices[0].uv; };
    return std::ranges::any_of(mesh->vertices, differs) && !(sources_.gltf && mesh->hasVertexColours());
  };
  for (std::size_t i = 0; i < users.size(); ++i) {
    Material& material = model_.materials[i];
    if (material.texture || std::ranges::none_of(users[i], isMapped)) continue;
    std::vector<std::string> nodes;
    for (const Mesh* mesh : users[i]) nodes.push_back(model_.nodes[mesh->node].name);
    const bool takesAny = isBare && !material.blends && (isUncoloured(material.colour) || hasOneMaterial);
    const std::optional<std::string> path = textures_.finder().findColourMap(material.name, nodes, takesAny);
    if (!path || !(material.texture = textures_.fromFile(*path))) continue;
    material.colour = {};
    // glTF's default material is bare metal, which would hide the image.
    if (takesAny) material = {.name = material.name, .texture = material.texture, .twoSided = material.twoSided};
  }
}

TextureMapping MaterialReader::mappingOf(const aiMaterial& source) const {
  if (const auto own = sources_.objMappings.find(nameOfMaterial(source)); own != sources_.objMappings.end())
    return own->second;
  TextureMapping mapping;
  source.Get(AI_MATKEY_UVWSRC(baseSlotOf(source), 0), mapping.uvSet);
  aiUVTransform transform;
  if (source.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), transform) != AI_SUCCESS) return mapping;
  // Assimp has flipped V, and the offset's sign with it.
  const Vec2f tiling(transform.mScaling.x, transform.mScaling.y);
  const Vec2f offset(transform.mTranslation.x, 1 - tiling.y + transform.mTranslation.y);
  if (transform.mRotation == 0 && std::isnormal(tiling.x * tiling.y) && std::isfinite(offset.x + offset.y))
    mapping.transform = {offset, 0, tiling};
  return mapping;
}

std::shared_ptr<const Image> MaterialReader::imageOf(const aiMaterial& source, aiTextureType type) {
  aiString text;
  if (source.GetTexture(type, 0, &text) != AI_SUCCESS) return nullptr;
  const aiTexture* embedded = scene_.GetEmbeddedTexture(text.C_Str());
  if (!embedded || embedded->mHeight != 0) return textures_.fromFile(text.C_Str());
  return textures_.embedded(text.C_Str(), text.C_Str(),
                            {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
}

Colour MaterialReader::colourOf(const aiMaterial& source, const char* key, float usual) const {
  aiColor4D colour(usual);
  source.Get(key, 0, 0, colour);
  const auto shown = [&](float value) {
    return std::pow(value > 0 ? std::min(value, 1.F) : 0, isLinear_ ? 1 / displayGamma : 1);
  };
  return {shown(colour.r), shown(colour.g), shown(colour.b)};
}

}  // namespace grouser
