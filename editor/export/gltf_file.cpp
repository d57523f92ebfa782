#include "editor/export/gltf_file.h"

#include <QtEndian>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
#include <sstream>

#include <glm/gtc/type_ptr.hpp>

#include "importers/files/files.h"
#include "importers/model/image.h"

namespace grouser {
namespace {

/// Every part of a GLB starts at a multiple of this many bytes.
constexpr std::size_t glbAlignment = 4;

std::size_t paddingAfter(std::size_t size) { return (glbAlignment - size % glbAlignment) % glbAlignment; }

std::string glbWord(std::size_t number) {
  std::string bytes(4, '\0');
  qToLittleEndian(static_cast<quint32>(number), bytes.data());
  return bytes;
}

/// Packs the bytes of `valueOf(item)` for each item, without padding.
template <class Item, class ValueOf>
std::string packedBytes(const std::vector<Item>& items, ValueOf valueOf) {
  constexpr std::size_t size = sizeof(std::invoke_result_t<ValueOf, const Item&>);
  std::string bytes(items.size() * size, '\0');
  for (std::size_t i = 0; i < items.size(); ++i) {
    const auto value = std::invoke(valueOf, items[i]);
    std::memcpy(&bytes[i * size], &value, size);
  }
  return bytes;
}

Vec2f finiteOrZero(const Vec2f& uv) { return std::isfinite(uv.x + uv.y) ? uv : Vec2f(0); }

/// glTF's vertex colours are linear, which takes 16 bits to keep dark shades apart.
glm::vec<4, std::uint16_t> linearColourOf(const Vertex& vertex) {
  const Vec4f shown = Vec4f(vertex.colour) / 255.F;
  return glm::round(Vec4f(glm::pow(Vec3f(shown), Vec3f(displayGamma)), shown.a) * float{UINT16_MAX});
}

int gltfWrapOf(Wrap wrap) {
  if (wrap == Wrap::Repeat) return TINYGLTF_TEXTURE_WRAP_REPEAT;
  return wrap == Wrap::Clamp ? TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE : TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT;
}

/// Returns the name as valid UTF-8, which glTF requires and a name from an old file may not be.
std::string gltfName(const std::string& name, const char* unnamed) {
  return name.empty() ? unnamed : toQt(name).toStdString();
}

}  // namespace

GltfFile::GltfFile(std::size_t mostBytes) : mostBytes_(mostBytes) {
  model.asset.generator = "Grouser";
  model.scenes.emplace_back().name = "Scene";
  model.defaultScene = 0;
}

int GltfFile::addNode(const std::string& name, int parent, const Transform& local) {
  const int index = static_cast<int>(model.nodes.size());
  tinygltf::Node& node = model.nodes.emplace_back();
  node.name = gltfName(name, "Unnamed");
  const Quat turn = glm::normalize(local.rotation);
  if (local.position != Vec3(0)) node.translation = {local.position.x, local.position.y, local.position.z};
  if (turn != Transform().rotation) node.rotation = {turn.x, turn.y, turn.z, turn.w};
  if (local.scale != Vec3(1)) node.scale = {local.scale.x, local.scale.y, local.scale.z};
  (parent < 0 ? model.scenes[0].nodes : model.nodes[parent].children).push_back(index);
  return index;
}

int GltfFile::addView(std::string bytes, int target) {
  tinygltf::BufferView& view = model.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = bufferSize_;
  view.byteLength = bytes.size();
  view.target = target;
  const std::size_t padding = paddingAfter(bytes.size());
  bufferSize_ += bytes.size() + padding;
  views_.push_back(std::move(bytes));
  if (padding > 0) views_.emplace_back(padding, '\0');
  // An oversized file will be refused, so free its bytes now.
  if (isTooLarge()) views_.clear();
  return static_cast<int>(model.bufferViews.size()) - 1;
}

int GltfFile::addAccessor(std::string bytes, int component, int type, int target) {
  tinygltf::Accessor& accessor = model.accessors.emplace_back();
  accessor.componentType = component;
  accessor.type = type;
  accessor.count = bytes.size() / tinygltf::GetComponentSizeInBytes(component) / tinygltf::GetNumComponentsInType(type);
  accessor.bufferView = addView(std::move(bytes), target);
  return static_cast<int>(model.accessors.size()) - 1;
}

int GltfFile::addFloatAccessor(std::string bytes, int type, int target) {
  const bool bounded = type == TINYGLTF_TYPE_SCALAR || type == TINYGLTF_TYPE_VEC3;
  const std::size_t width = bounded ? tinygltf::GetNumComponentsInType(type) : 0;
  std::vector<double> least(width, infinity);
  std::vector<double> greatest(width, -infinity);
  for (std::size_t i = 0; bounded && i < bytes.size() / sizeof(float); ++i) {
    const double value = qFromUnaligned<float>(&bytes[i * sizeof(float)]);
    least[i % width] = std::min(least[i % width], value);
    greatest[i % width] = std::max(greatest[i % width], value);
  }
  const int index = addAccessor(std::move(bytes), TINYGLTF_COMPONENT_TYPE_FLOAT, type, target);
  model.accessors[index].minValues = std::move(least);
  model.accessors[index].maxValues = std::move(greatest);
  return index;
}

int GltfFile::addFloats(std::span<const float> values, int type, int target) {
  return addFloatAccessor({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, type, target);
}

int GltfFile::addSkin(std::vector<int> joints, const std::vector<Vec3>& pivots) {
  std::vector<float> inverses;
  for (const Vec3& pivot : pivots) {
    const Mat4f inverse = Transform{-pivot}.matrix();
    inverses.insert(inverses.end(), glm::value_ptr(inverse), glm::value_ptr(inverse) + 16);
  }
  tinygltf::Skin& skin = model.skins.emplace_back();
  skin.joints = std::move(joints);
  skin.inverseBindMatrices = addFloats(inverses, TINYGLTF_TYPE_MAT4);
  return static_cast<int>(model.skins.size()) - 1;
}

tinygltf::Primitive GltfFile::addPrimitive(const Mesh& mesh) {
  constexpr int perVertex = TINYGLTF_TARGET_ARRAY_BUFFER;
  constexpr int shorts = TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  const auto addAttribute = [&](const char* name, int type, auto valueOf) {
    primitive.attributes[name] = addFloatAccessor(packedBytes(mesh.vertices, valueOf), type, perVertex);
  };
  addAttribute("POSITION", TINYGLTF_TYPE_VEC3, &Vertex::position);
  addAttribute("NORMAL", TINYGLTF_TYPE_VEC3, [](const Vertex& vertex) { return Vec3f(unitOr(vertex.normal, upward)); });
  addAttribute("TEXCOORD_0", TINYGLTF_TYPE_VEC2, [](const Vertex& vertex) { return finiteOrZero(vertex.uv); });
  if (mesh.hasSecondUvs())
    addAttribute("TEXCOORD_1", TINYGLTF_TYPE_VEC2, [](const Vertex& vertex) { return finiteOrZero(vertex.secondUv); });
  if (mesh.hasVertexColours()) {
    primitive.attributes["COLOR_0"] =
        addAccessor(packedBytes(mesh.vertices, linearColourOf), shorts, TINYGLTF_TYPE_VEC4, perVertex);
    model.accessors.back().normalized = true;
  }
  if (mesh.skinned()) {
    primitive.attributes["JOINTS_0"] =
        addAccessor(packedBytes(mesh.influences, &Influence::joints), shorts, TINYGLTF_TYPE_VEC4, perVertex);
    primitive.attributes["WEIGHTS_0"] =
        addFloatAccessor(packedBytes(mesh.influences, &Influence::weights), TINYGLTF_TYPE_VEC4, perVertex);
  }
  // glTF forbids the 16-bit index 65,535, which is the primitive restart value.
  const bool fitsShorts = mesh.vertices.size() <= UINT16_MAX;
  const auto asShort = [](std::uint32_t index) { return static_cast<std::uint16_t>(index); };
  primitive.indices =
      addAccessor(fitsShorts ? packedBytes(mesh.indices, asShort) : packedBytes(mesh.indices, std::identity()),
                  fitsShorts ? shorts : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, TINYGLTF_TYPE_SCALAR,
                  TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  return primitive;
}

tinygltf::Primitive GltfFile::addTriangles(std::span<const Vec3> corners) {
  const std::vector<Vec3f> points(corners.begin(), corners.end());
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.attributes["POSITION"] =
      addFloatAccessor(packedBytes(points, std::identity()), TINYGLTF_TYPE_VEC3, TINYGLTF_TARGET_ARRAY_BUFFER);
  return primitive;
}

int GltfFile::addMesh(const std::string& name, std::vector<tinygltf::Primitive> primitives) {
  tinygltf::Mesh& mesh = model.meshes.emplace_back();
  mesh.name = gltfName(name, "Mesh");
  mesh.primitives = std::move(primitives);
  return static_cast<int>(model.meshes.size()) - 1;
}

std::pair<int, bool> GltfFile::addImage(const std::shared_ptr<const Image>& image,
                                        const std::shared_ptr<const Image>& mask) {
  const auto [entry, isNew] = images_.try_emplace({image, mask}, -1, false);
  if (!isNew || (!image && !mask)) return entry->second;
  const Result<Pixels> pixels = decodeMaterial({.texture = image, .mask = mask});
  if (!pixels) return entry->second;
  // glTF takes only PNG and JPEG.
  const bool jpeg = !mask && image->bytes.starts_with("\xff\xd8");
  const bool png = !mask && image->bytes.starts_with("\x89PNG");
  tinygltf::Image& written = model.images.emplace_back();
  written.mimeType = jpeg ? "image/jpeg" : "image/png";
  written.bufferView = addView(jpeg || png ? image->bytes : encodePng(*pixels), 0);
  return entry->second = {static_cast<int>(model.images.size()) - 1, hasHoles(*pixels)};
}

void GltfFile::useExtension(const std::string& name) {
  if (std::ranges::count(model.extensionsUsed, name) == 0) model.extensionsUsed.push_back(name);
}

template <class TextureInfo>
void GltfFile::setTexture(TextureInfo& info, int image, const TextureMapping& mapping) {
  if (image < 0) return;
  const auto [entry, isNew] = textures_.try_emplace({image, mapping.wrap}, static_cast<int>(model.textures.size()));
  if (isNew) model.textures.emplace_back().source = image;
  if (isNew && mapping.wrap != TextureMapping().wrap) {
    model.textures.back().sampler = static_cast<int>(model.samplers.size());
    tinygltf::Sampler& sampler = model.samplers.emplace_back();
    sampler.wrapS = gltfWrapOf(mapping.wrap[0]);
    sampler.wrapT = gltfWrapOf(mapping.wrap[1]);
  }
  info.index = entry->second;
  info.texCoord = mapping.uvSet;
  if (mapping.transform == UvTransform()) return;
  const auto& [offset, rotation, scale] = mapping.transform;
  useExtension("KHR_texture_transform");
  info.extensions["KHR_texture_transform"] =
      valueOf({{"offset", {offset.x, offset.y}}, {"rotation", rotation}, {"scale", {scale.x, scale.y}}});
}

void GltfFile::setEmission(tinygltf::Material& written, const Material& material) {
  // emissiveFactor cannot exceed 1, so KHR_materials_emissive_strength carries any excess.
  if (material.emitsAtNight) return;  // glTF has no night, and windows would glow by day.
  const float strength = std::max({material.emission.r, material.emission.g, material.emission.b, 1.F});
  const Vec3f factor = material.emission / strength;
  written.emissiveFactor = {factor.r, factor.g, factor.b};
  setTexture(written.emissiveTexture, addImage(material.emissionMap).first, material.emissionMapping);
  if (strength == 1) return;
  useExtension("KHR_materials_emissive_strength");
  written.extensions["KHR_materials_emissive_strength"] = valueOf({{"emissiveStrength", strength}});
}

int GltfFile::addMaterial(const Material& material) {
  tinygltf::Material written;
  written.name = names_.nameOf(material, gltfName(material.name, "Material"));
  const auto [entry, isNew] = materials_.try_emplace(written.name, static_cast<int>(model.materials.size()));
  if (!isNew) return entry->second;
  const Vec3 linear = glm::pow(glm::clamp(Vec3(material.colour.vector()), 0.0, 1.0), Vec3(displayGamma));
  tinygltf::PbrMetallicRoughness& surface = written.pbrMetallicRoughness;
  surface.baseColorFactor = {linear.x, linear.y, linear.z, material.alpha};
  surface.roughnessFactor = std::clamp(material.roughness, 0.F, 1.F);
  surface.metallicFactor = std::clamp(material.metallic, 0.F, 1.F);
  const auto [image, holes] = addImage(material.texture, material.mask);
  setTexture(surface.baseColorTexture, image, {.wrap = material.textureWrap});
  setTexture(surface.metallicRoughnessTexture, addImage(material.surfaceMap).first, material.surfaceMapping);
  setTexture(written.normalTexture, addImage(material.normalMap).first, material.normalMapping);
  setEmission(written, material);
  if (material.glows) written.emissiveFactor = {linear.x, linear.y, linear.z};
  if (material.blends) {
    written.alphaMode = "BLEND";
  } else if (material.cutOut.value_or(holes)) {
    written.alphaMode = "MASK";
    written.alphaCutoff = material.alphaCutoff;
  }
  written.doubleSided = material.twoSided;
  model.materials.push_back(std::move(written));
  return entry->second;
}

tinygltf::Value GltfFile::valueOf(const Json& json) {
  if (json.is_boolean()) return tinygltf::Value(json.get<bool>());
  if (json.is_number_integer() && std::abs(json.get<double>()) < 2e9) return tinygltf::Value(json.get<int>());
  if (json.is_number()) return tinygltf::Value(json.get<double>());
  if (json.is_string()) return tinygltf::Value(json.get<std::string>());
  // tinygltf cannot write null or an empty container, so those entries are left out.
  tinygltf::Value::Array array;
  tinygltf::Value::Object object;
  for (const auto& [key, item] : json.items()) {
    if (item.is_null() || (item.is_structured() && item.empty())) continue;
    json.is_array() ? array.push_back(valueOf(item)) : void(object[key] = valueOf(item));
  }
  return json.is_array() ? tinygltf::Value(std::move(array)) : tinygltf::Value(std::move(object));
}

Result<std::vector<std::string>> GltfFile::takePieces() {
  if (model.meshes.empty()) return failure("there is nothing to show");
  // Let tinygltf write only the JSON: its GLB writer would copy the buffer twice.
  std::ostringstream stream;
  try {
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, false);
  } catch (const std::exception& error) {
    return failure(error.what());
  }
  std::string json = std::move(stream).str();
  json.insert(json.rfind('}'), R"(,"buffers":[{"byteLength":)" + std::to_string(bufferSize_) + "}]");
  json.append(paddingAfter(json.size()), ' ');

  constexpr std::size_t headerBytes = 12 + 8 + 8;  // The GLB header and the two chunk headers.
  const std::size_t size = headerBytes + json.size() + bufferSize_;
  if (size > mostBytes_) return failure("it would be larger than 4 GB, which is all that a GLB can hold");
  views_.insert(views_.begin(), "glTF" + glbWord(2) + glbWord(size) + glbWord(json.size()) + "JSON" + json +
                                    glbWord(bufferSize_) + std::string("BIN\0", 4));
  return std::move(views_);
}

}  // namespace grouser
