#include "editor/export/gltf_file.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <glm/gtc/type_ptr.hpp>

#include "importers/model/image.h"

namespace grouser {

GltfFile::GltfFile() {
  model.asset.generator = "Grouser";
  model.buffers.emplace_back();
  model.scenes.emplace_back().name = "Scene";
  model.defaultScene = 0;
}

int GltfFile::addNode(const std::string& name, int parent, const Transform& local) {
  const int index = static_cast<int>(model.nodes.size());
  tinygltf::Node& node = model.nodes.emplace_back();
  node.name = name.empty() ? "Unnamed" : name;
  const Quat turn = glm::normalize(local.rotation);
  if (local.position != Vec3(0)) node.translation = {local.position.x, local.position.y, local.position.z};
  if (turn != Transform().rotation) node.rotation = {turn.x, turn.y, turn.z, turn.w};
  if (local.scale != Vec3(1)) node.scale = {local.scale.x, local.scale.y, local.scale.z};
  (parent < 0 ? model.scenes[0].nodes : model.nodes[parent].children).push_back(index);
  return index;
}

int GltfFile::addView(std::span<const std::byte> bytes, int target) {
  std::vector<unsigned char>& data = model.buffers[0].data;
  tinygltf::BufferView& view = model.bufferViews.emplace_back();
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = bytes.size();
  view.target = target;
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
  data.insert(data.end(), first, first + bytes.size());
  data.resize((data.size() + 3) / 4 * 4);
  return static_cast<int>(model.bufferViews.size()) - 1;
}

int GltfFile::addAccessor(std::span<const std::byte> bytes, int component, int type, int target) {
  tinygltf::Accessor& accessor = model.accessors.emplace_back();
  accessor.bufferView = addView(bytes, target);
  accessor.componentType = component;
  accessor.type = type;
  accessor.count = bytes.size() / tinygltf::GetComponentSizeInBytes(component) / tinygltf::GetNumComponentsInType(type);
  return static_cast<int>(model.accessors.size()) - 1;
}

int GltfFile::addFloats(std::span<const float> values, int type, int target) {
  const int index = addAccessor(std::as_bytes(values), TINYGLTF_COMPONENT_TYPE_FLOAT, type, target);
  if (type != TINYGLTF_TYPE_SCALAR && type != TINYGLTF_TYPE_VEC3) return index;
  tinygltf::Accessor& accessor = model.accessors[index];
  const std::size_t width = tinygltf::GetNumComponentsInType(type);
  accessor.minValues.assign(width, infinity);
  accessor.maxValues.assign(width, -infinity);
  for (std::size_t i = 0; i < values.size(); ++i) {
    accessor.minValues[i % width] = std::min<double>(accessor.minValues[i % width], values[i]);
    accessor.maxValues[i % width] = std::max<double>(accessor.maxValues[i % width], values[i]);
  }
  return index;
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
  std::vector<float> positions, normals, uvs, weights;
  std::vector<std::uint16_t> joints;
  for (const auto& [position, given, uv] : mesh.vertices) {
    const Vec3f normal = unitOr(given, upward);
    positions.insert(positions.end(), {position.x, position.y, position.z});
    normals.insert(normals.end(), {normal.x, normal.y, normal.z});
    uvs.insert(uvs.end(), {std::isfinite(uv.x) ? uv.x : 0, std::isfinite(uv.y) ? uv.y : 0});
  }
  for (const Influence& influence : mesh.influences) {
    joints.insert(joints.end(), influence.joints.begin(), influence.joints.end());
    weights.insert(weights.end(), influence.weights.begin(), influence.weights.end());
  }
  constexpr int perVertex = TINYGLTF_TARGET_ARRAY_BUFFER;
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.attributes = {{"POSITION", addFloats(positions, TINYGLTF_TYPE_VEC3, perVertex)},
                          {"NORMAL", addFloats(normals, TINYGLTF_TYPE_VEC3, perVertex)},
                          {"TEXCOORD_0", addFloats(uvs, TINYGLTF_TYPE_VEC2, perVertex)}};
  if (!mesh.influences.empty()) {
    primitive.attributes["JOINTS_0"] = addAccessor(
        std::as_bytes(std::span(joints)), TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, TINYGLTF_TYPE_VEC4, perVertex);
    primitive.attributes["WEIGHTS_0"] = addFloats(weights, TINYGLTF_TYPE_VEC4, perVertex);
  }
  primitive.indices = addAccessor(std::as_bytes(std::span(mesh.indices)), TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT,
                                  TINYGLTF_TYPE_SCALAR, TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  return primitive;
}

std::pair<int, bool> GltfFile::addTexture(const std::shared_ptr<const Image>& image,
                                          const std::shared_ptr<const Image>& mask) {
  const auto [entry, isNew] = textures_.try_emplace({image, mask}, -1, false);
  if (!isNew || (!image && !mask)) return entry->second;
  const Result<Pixels> pixels = decodeMaterial({.texture = image, .mask = mask});
  if (!pixels) return entry->second;
  // glTF takes only PNG and JPEG.
  const bool jpeg = !mask && image->bytes.starts_with("\xff\xd8");
  const std::string encoded =
      jpeg || (!mask && image->bytes.starts_with("\x89PNG")) ? image->bytes : encodePng(*pixels);
  tinygltf::Image& written = model.images.emplace_back();
  written.mimeType = jpeg ? "image/jpeg" : "image/png";
  written.bufferView = addView(std::as_bytes(std::span(encoded)), 0);
  model.textures.emplace_back().source = static_cast<int>(model.images.size()) - 1;
  return entry->second = {static_cast<int>(model.textures.size()) - 1, hasHoles(*pixels)};
}

int GltfFile::addMaterial(const Material& material) {
  const auto index = static_cast<int>(std::ranges::find(materials_, material) - materials_.begin());
  if (index < std::ssize(materials_)) return index;
  materials_.push_back(material);
  tinygltf::Material written;
  written.name = material.name.empty() ? "Material" : material.name;
  const Vec3 linear = glm::pow(glm::clamp(Vec3(material.colour.vector()), 0.0, 1.0), Vec3(2.2));
  tinygltf::PbrMetallicRoughness& surface = written.pbrMetallicRoughness;
  surface.baseColorFactor = {linear.x, linear.y, linear.z, 1};
  surface.roughnessFactor = std::clamp(material.roughness, 0.F, 1.F);
  surface.metallicFactor = std::clamp(material.metallic, 0.F, 1.F);
  const auto [texture, holes] = addTexture(material.texture, material.mask);
  surface.baseColorTexture.index = texture;
  surface.metallicRoughnessTexture.index = addTexture(material.surfaceMap).first;
  written.normalTexture.index = addTexture(material.normalMap).first;
  if (material.glows) written.emissiveFactor = {linear.x, linear.y, linear.z};
  if (texture >= 0 && material.cutOut.value_or(holes)) written.alphaMode = "MASK";
  written.doubleSided = material.twoSided;
  model.materials.push_back(std::move(written));
  return index;
}

tinygltf::Value GltfFile::valueOf(const Json& json) {
  if (json.is_boolean()) return tinygltf::Value(json.get<bool>());
  if (json.is_number_integer() && std::abs(json.get<double>()) < 2e9) return tinygltf::Value(json.get<int>());
  if (json.is_number()) return tinygltf::Value(json.get<double>());
  if (json.is_string()) return tinygltf::Value(json.get<std::string>());
  // The library writes neither null nor an empty list, so those keys are left out.
  tinygltf::Value::Array array;
  tinygltf::Value::Object object;
  for (const auto& [key, item] : json.items()) {
    if (item.is_null() || (item.is_structured() && item.empty())) continue;
    json.is_array() ? array.push_back(valueOf(item)) : void(object[key] = valueOf(item));
  }
  return json.is_array() ? tinygltf::Value(std::move(array)) : tinygltf::Value(std::move(object));
}

Result<std::string> GltfFile::bytes() {
  if (model.meshes.empty()) return failure("there is nothing to show");
  if (model.buffers[0].data.size() > 2'000'000'000) return failure("it would be over 2 GB");
  std::ostringstream stream;
  try {
    tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, true);
  } catch (const std::exception& error) {
    return failure(error.what());
  }
  return std::move(stream).str();
}

}  // namespace grouser
