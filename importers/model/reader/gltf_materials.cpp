#include "importers/model/reader/gltf_materials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <optional>

#include "importers/model/reader/specular_glossiness.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

const GltfJson& glossyPartOf(const GltfJson& material) {
  return memberAt(material, "/extensions/KHR_materials_pbrSpecularGlossiness");
}

/// Tests for the key, since an empty extension object still applies, with all its defaults.
bool hasExtension(const GltfJson& owner, const char* name) { return memberAt(owner, "/extensions").contains(name); }
bool isGlossy(const GltfJson& material) { return hasExtension(material, "KHR_materials_pbrSpecularGlossiness"); }

/// The glTF textureInfo of the image that gives the base colour.
const GltfJson& baseInfoOf(const GltfJson& material) {
  if (!isGlossy(material)) return memberAt(material, "/pbrMetallicRoughness/baseColorTexture");
  const GltfJson& diffuse = memberAt(glossyPartOf(material), "/diffuseTexture");
  return diffuse.empty() ? memberAt(glossyPartOf(material), "/specularGlossinessTexture") : diffuse;
}

template <int Size>
glm::vec<Size, float> vectorIn(const GltfJson& owner, const char* key, float usual) {
  glm::vec<Size, float> vector(usual);
  for (int k = 0; k < Size && owner.contains(key); ++k) vector[k] = owner[key].at(k).get<float>();
  return vector;
}

float shareIn(const GltfJson& owner, const char* key) { return std::clamp(owner.value(key, 1.F), 0.F, 1.F); }

/// A textureInfo's UV set and transform, without the wrap mode. `uvSet` is the file's own set number.
TextureMapping declaredMapping(const GltfJson& info) {
  const GltfJson& transform = memberAt(info, "/extensions/KHR_texture_transform");
  return {transform.value("texCoord", info.value("texCoord", 0)),
          {vectorIn<2>(transform, "offset", 0), transform.value("rotation", 0.F), vectorIn<2>(transform, "scale", 1)}};
}

/// The transform from UVs that have `base` baked in to the UVs that `map` needs, if a UvTransform can express it.
std::optional<UvTransform> transformFromBase(const TextureMapping& base, const TextureMapping& map) {
  if (map == base) return UvTransform();
  // Undoing a rotation between two scalings would need a shear, which UvTransform lacks.
  if (map.uvSet != base.uvSet || base.transform.rotation != 0 || base.transform.scale.x * base.transform.scale.y == 0)
    return {};
  UvTransform relative{Vec2f(0), map.transform.rotation, map.transform.scale / base.transform.scale};
  relative.offset = map.transform.offset - relative.apply(base.transform.offset);
  return relative;
}

class GltfMaterialReader {
 public:
  GltfMaterialReader(const GltfJson& source, GltfDocument& document, TextureLoader& textures,
                     std::vector<std::string>& warnings)
      : source_(source), document_(document), textures_(textures), warnings_(warnings) {}

  Material read() {
    material_.name = source_.value("name", "");
    material_.twoSided = source_.value("doubleSided", false);
    const std::string alphaMode = source_.value("alphaMode", "OPAQUE");
    material_.cutOut = alphaMode == "MASK";
    material_.blends = alphaMode == "BLEND";
    material_.alphaCutoff = source_.value("alphaCutoff", material_.alphaCutoff);
    material_.textureWrap = wrapOf(baseInfoOf(source_));
    isGlossy(source_) ? readSpecularGlossiness() : readMetalRoughness();
    material_.normalMap = mapOf(memberAt(source_, "/normalTexture"), material_.normalMapping);
    readEmission();
    if (hasExtension(source_, "KHR_materials_unlit")) {
      material_.metallic = 0;
      material_.roughness = 1;
    }
    return material_;
  }

 private:
  void readColour(const GltfJson& owner, const char* key) {
    const Vec4f linear = glm::clamp(vectorIn<4>(owner, key, 1), 0.F, 1.F);
    const Vec3f shown = glm::pow(Vec3f(linear), Vec3f(1 / displayGamma));
    material_.colour = {shown.r, shown.g, shown.b};
    material_.alpha = linear.a;
  }

  void readMetalRoughness() {
    const GltfJson& surface = memberAt(source_, "/pbrMetallicRoughness");
    readColour(surface, "baseColorFactor");
    material_.texture = imageOf(baseInfoOf(source_));
    material_.metallic = shareIn(surface, "metallicFactor");
    material_.roughness = shareIn(surface, "roughnessFactor");
    material_.surfaceMap = mapOf(memberAt(surface, "/metallicRoughnessTexture"), material_.surfaceMapping);
  }

  void readSpecularGlossiness() {
    const GltfJson& glossy = glossyPartOf(source_);
    readColour(glossy, "diffuseFactor");
    material_.texture = imageOf(memberAt(glossy, "/diffuseTexture"));
    SpecularGlossiness shine{glm::clamp(vectorIn<3>(glossy, "specularFactor", 1), 0.F, 1.F),
                             shareIn(glossy, "glossinessFactor")};
    if (const GltfJson& info = memberAt(glossy, "/specularGlossinessTexture"); !info.empty()) {
      const bool liesAlike = declaredMapping(info) == declaredMapping(baseInfoOf(source_));
      shine.map = liesAlike ? imageOf(info) : leaveOut();
      // The factors are usually 1, and would make a mirror without their map, so fall back to a matt surface.
      if (!shine.map) shine = {Vec3f(0), 1 - Material().roughness};
    }
    convertToMetalRoughness(material_, shine);
  }

  void readEmission() {
    const float strength =
        memberAt(source_, "/extensions/KHR_materials_emissive_strength").value("emissiveStrength", 1.F);
    const GltfJson& info = memberAt(source_, "/emissiveTexture");
    material_.emissionMap = mapOf(info, material_.emissionMapping);
    // If the emissive map failed to load, the factor alone would make the whole surface glow.
    if (info.empty() || material_.emissionMap)
      material_.emission = glm::max(vectorIn<3>(source_, "emissiveFactor", 0) * strength, 0.F);
  }

  /// Loads a map other than the base colour, and sets `mapping` to place it on one of the vertex's two UV sets.
  std::shared_ptr<const Image> mapOf(const GltfJson& info, TextureMapping& mapping) {
    if (info.empty()) return nullptr;
    const TextureMapping declared = declaredMapping(info);
    if (const std::optional<UvTransform> relative = transformFromBase(declaredMapping(baseInfoOf(source_)), declared)) {
      mapping = {0, *relative, wrapOf(info)};
    } else if (declared.uvSet == gltfUvSource(source_).secondSet) {
      mapping = {1, declared.transform, wrapOf(info)};
    } else {
      return leaveOut();
    }
    return imageOf(info);
  }

  std::shared_ptr<const Image> leaveOut() {
    warnings_.push_back("A map of the material " + inQuotes(material_.name) +
                        " is left out, since it needs UVs of its own. Give it those of the colour texture.");
    return nullptr;
  }

  std::array<Wrap, 2> wrapOf(const GltfJson& info) const {
    if (info.empty()) return {};
    const GltfJson& texture = document_.item("textures", info.at("index"));
    if (!texture.contains("sampler")) return {};
    const auto along = [&](const char* key) {
      constexpr int clampToEdge = 33071;
      constexpr int mirroredRepeat = 33648;
      const int mode = document_.item("samplers", texture["sampler"]).value(key, 0);
      return mode == clampToEdge ? Wrap::Clamp : mode == mirroredRepeat ? Wrap::Mirror : Wrap::Repeat;
    };
    return {along("wrapS"), along("wrapT")};
  }

  std::shared_ptr<const Image> imageOf(const GltfJson& info) {
    if (info.empty()) return nullptr;
    const GltfJson& texture = document_.item("textures", info.at("index"));
    const GltfJson& owner = texture.contains("source") ? texture : memberAt(texture, "/extensions/EXT_texture_webp");
    if (!owner.contains("source")) return nullptr;
    const std::size_t index = owner["source"];
    const GltfJson& image = document_.item("images", index);
    const std::string key = '*' + std::to_string(index);
    const std::string name = image.value("name", "").empty() ? key : image.value("name", "");
    if (image.contains("bufferView")) return textures_.embedded(key, name, document_.view(image["bufferView"]));
    const auto& uri = image.at("uri").get_ref<const std::string&>();
    const std::optional<std::string> data = dataOfUri(uri);
    return data ? textures_.embedded(key, name, *data) : textures_.fromFile(uri);
  }

  const GltfJson& source_;
  GltfDocument& document_;
  TextureLoader& textures_;
  std::vector<std::string>& warnings_;
  Material material_;
};

}  // namespace

const GltfJson& gltfMaterialOf(const GltfDocument& document, const aiMaterial& placeholder) {
  static const GltfJson none = GltfJson::object();
  aiString name;
  placeholder.Get(AI_MATKEY_NAME, name);
  const std::optional<double> number = parseNumber(name.C_Str());
  return number ? document.item("materials", static_cast<std::size_t>(*number)) : none;
}

UvSource gltfUvSource(const GltfJson& material) {
  const TextureMapping base = declaredMapping(baseInfoOf(material));
  for (const char* map : {"/normalTexture", "/pbrMetallicRoughness/metallicRoughnessTexture", "/emissiveTexture"}) {
    const GltfJson& info = memberAt(material, map);
    if (!info.empty() && !transformFromBase(base, declaredMapping(info)))
      return {base.uvSet, base.transform, declaredMapping(info).uvSet};
  }
  return {base.uvSet, base.transform, base.uvSet == 0 ? 1 : 0};
}

bool namesBaseTexture(const GltfJson& material) { return !baseInfoOf(material).empty(); }

Material readGltfMaterial(const GltfJson& material, GltfDocument& document, TextureLoader& textures,
                          std::vector<std::string>& warnings) {
  return GltfMaterialReader(material, document, textures, warnings).read();
}

}  // namespace grouser
