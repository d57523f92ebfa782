#include "importers/model/reader/material_reader.h"

#include <map>
#include <set>
#include <span>

#include "importers/files/files.h"
#include "importers/model/image.h"
#include "importers/model/reader/texture_finder.h"

namespace grouser {
namespace {

class MaterialReader {
 public:
  MaterialReader(const aiScene& scene, const std::string& modelPath, Model& model)
      : scene_(scene), model_(model), finder_(modelPath), isGltf_(fileExtension(modelPath).starts_with("gl")) {
    aiString generator;
    if (scene.mMetaData) scene.mMetaData->Get("SourceAsset_Generator", generator);
    // glTF and Blender store linear colours; other tools store what their colour pickers show.
    isLinear_ = isGltf_ || std::string_view(generator.C_Str()).starts_with("Blender");
  }

  Material read(const aiMaterial& source, int index) {
    Material material;
    aiString text;
    if (source.Get(AI_MATKEY_NAME, text) == AI_SUCCESS) material.name = text.C_Str();
    const std::vector<std::string> users = usersOf(index);
    if (users.empty()) return material;
    if (source.GetTexture(aiTextureType_DIFFUSE, 0, &text) == AI_SUCCESS ||
        source.GetTexture(aiTextureType_BASE_COLOR, 0, &text) == AI_SUCCESS) {
      material.texture = image(text.C_Str());
      bakeUvTransform(source, index);
    } else if (const auto path = finder_.findByName(material.name, users)) {
      material.texture = image(*path);
    }
    // In glTF the colour multiplies the texture. Elsewhere the texture takes its place.
    if (aiColor4D colour(0.8F); !material.texture || isGltf_) {
      source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
      const auto shown = [&](float value) {
        return std::pow(value > 0 ? std::min(value, 1.F) : 0, isLinear_ ? 1 / 2.2F : 1);
      };
      material.colour = {shown(colour.r), shown(colour.g), shown(colour.b)};
    }
    // The white that was to go with a texture would glare without it.
    if (!material.texture && source.GetTextureCount(aiTextureType_DIFFUSE) > 0) material.colour = rgb(0x9a9a9a);
    readFinish(source, material);
    if (source.Get("$mat.gltf.alphaMode", 0, 0, text) == AI_SUCCESS) material.cutOut = text != aiString("OPAQUE");
    if (source.GetTexture(aiTextureType_OPACITY, 0, &text) == AI_SUCCESS) {
      material.mask = image(text.C_Str());
      if (material.mask && material.texture && material.mask->bytes == material.texture->bytes) material.mask = nullptr;
      // Blender links every texture to the opacity too, whatever it holds.
      if (material.mask || !isLinear_) material.cutOut = true;
    }
    return material;
  }

  /// Gives a model that names no image the lone one beside it, on each mapped material that has no colour of its own.
  void adoptLoneImage() {
    const std::optional<std::string> path = images_.empty() ? finder_.findLoneImage() : std::nullopt;
    if (!path) return;
    for (const Mesh& mesh : model_.meshes) {
      Material& material = model_.materials[mesh.material];
      const Colour& colour = material.colour;
      const bool mapped =
          std::ranges::any_of(mesh.vertices, [&](const Vertex& vertex) { return vertex.uv != mesh.vertices[0].uv; });
      if (mapped && colour.r > 0.5 && std::abs(colour.r - colour.g) + std::abs(colour.r - colour.b) < 0.02)
        material = {material.name, Colour(), image(*path)};
    }
  }

 private:
  void readFinish(const aiMaterial& source, Material& material) {
    aiString text;
    if (source.GetTexture(aiTextureType_NORMALS, 0, &text) == AI_SUCCESS) material.normalMap = image(text.C_Str());
    if (isGltf_) {
      if (source.GetTexture(aiTextureType_UNKNOWN, 0, &text) == AI_SUCCESS) material.surfaceMap = image(text.C_Str());
      source.Get("$mat.roughnessFactor", 0, 0, material.roughness);
      source.Get("$mat.metallicFactor", 0, 0, material.metallic);
    } else if (float shininess = 0; source.Get(AI_MATKEY_SHININESS, shininess) == AI_SUCCESS && shininess > 0) {
      // Blender writes a hundred times the square of the smoothness; for the rest it is Phong's exponent.
      material.roughness =
          std::max(isLinear_ ? 1 - std::sqrt(shininess) / 10 : std::pow(2 / (shininess + 2), 0.25F), 0.35F);
    }
    for (float* share : {&material.roughness, &material.metallic}) *share = *share > 0 ? std::min(*share, 1.F) : 0;
  }

  /// The file's own tiling and offset. Assimp has flipped V, and the offset's sign with it.
  void bakeUvTransform(const aiMaterial& source, int material) {
    aiUVTransform transform;
    if (source.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), transform) != AI_SUCCESS) return;
    const Vec2f tiling(transform.mScaling.x, transform.mScaling.y);
    const Vec2f offset(transform.mTranslation.x, 1 - tiling.y + transform.mTranslation.y);
    if (transform.mRotation != 0 || !std::isnormal(tiling.x * tiling.y) || !std::isfinite(offset.x + offset.y)) return;
    for (Mesh& mesh : model_.meshes) {
      if (mesh.material != material) continue;
      for (Vertex& vertex : mesh.vertices) vertex.uv = vertex.uv * tiling + offset;
    }
  }

  std::vector<std::string> usersOf(int material) const {
    std::vector<std::string> names;
    for (const Mesh& mesh : model_.meshes) {
      if (mesh.material == material) names.push_back(model_.nodes[mesh.node].name);
    }
    return names;
  }

  std::shared_ptr<const Image> image(const std::string& reference) {
    const auto [entry, isNew] = images_.try_emplace(reference);
    if (!isNew) return entry->second;
    Result<std::shared_ptr<const Image>> found =
        failure("The texture " + toQt(reference).toStdString() + " was not found. Put it beside the model.");
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(reference.c_str()); embedded && embedded->mHeight == 0) {
      found = imageFromBytes(reference, {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth})
                  .map_error([&](const std::string& cause) {
                    return "Cannot read the texture " + reference + ": " + cause + ".";
                  });
    } else if (const auto path = finder_.find(reference)) {
      found = readImage(model_.files.emplace_back(*path));
    }
    if (!found) model_.warnings.push_back(found.error());
    return entry->second = found.value_or(nullptr);
  }

  const aiScene& scene_;
  Model& model_;
  TextureFinder finder_;
  bool isGltf_;
  bool isLinear_;
  std::map<std::string, std::shared_ptr<const Image>> images_;
};

}  // namespace

void readMaterials(const aiScene& scene, const std::string& modelPath, Model& model) {
  MaterialReader reader(scene, modelPath, model);
  for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
    model.materials.push_back(reader.read(*source, static_cast<int>(model.materials.size())));
  }
  reader.adoptLoneImage();
}

}  // namespace grouser
