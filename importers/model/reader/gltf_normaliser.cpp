#include "importers/model/reader/gltf_normaliser.h"

#include <QtEndian>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "simcore/core/limits.h"
#include "simcore/core/text.h"

namespace grouser {
namespace {

/// Assimp decodes Draco itself, so Draco data is passed through.
constexpr const char* dracoExtension = "KHR_draco_mesh_compression";

void refuseUnknownExtensions(const GltfJson& json) {
  // Lights are never read, and an unlit material is drawn as a matt one.
  static const std::set<std::string> known{"EXT_mesh_gpu_instancing",
                                           "EXT_meshopt_compression",
                                           "EXT_texture_webp",
                                           dracoExtension,
                                           "KHR_lights_punctual",
                                           "KHR_materials_emissive_strength",
                                           "KHR_materials_pbrSpecularGlossiness",
                                           "KHR_materials_unlit",
                                           "KHR_mesh_quantization",
                                           "KHR_texture_transform"};
  std::vector<std::string> unknown;
  for (const GltfJson& name : memberAt(json, "/extensionsRequired")) {
    if (!known.contains(name.get<std::string>())) unknown.push_back(name.get<std::string>());
  }
  if (unknown.empty()) return;
  throw GltfRefusal("it requires the glTF extension " + joined(unknown, " and ") +
                    ", which Grouser does not read; export it again without that");
}

/// A copy of `object` with only the members named in `keys`.
GltfJson onlyMembers(const GltfJson& object, std::initializer_list<const char*> keys) {
  GltfJson kept = GltfJson::object();
  for (const char* key : keys) {
    if (object.contains(key)) kept[key] = object[key];
  }
  return kept;
}

class GltfNormaliser {
 public:
  explicit GltfNormaliser(GltfDocument& document) : document_(document), source_(document.json()) {}

  std::string glb() {
    plain_["asset"] = {{"version", "2.0"}};
    for (std::size_t i = 0; i < memberAt(source_, "/materials").size(); ++i)
      plain_["materials"].push_back({{"name", std::to_string(i)}});
    for (const GltfJson& mesh : memberAt(source_, "/meshes")) addMesh(mesh);
    if (binary_.empty()) throw GltfRefusal("it holds no mesh");
    for (const GltfJson& skin : memberAt(source_, "/skins")) addSkin(skin);
    for (const GltfJson& animation : memberAt(source_, "/animations")) addAnimation(animation);
    addNodes();
    addScene();
    plain_["buffers"].push_back({{"byteLength", binary_.size()}});
    return container();
  }

 private:
  std::size_t addView(std::string_view bytes) {
    plain_["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
    binary_.append(bytes).append((4 - bytes.size() % 4) % 4, '\0');
    return plain_["bufferViews"].size() - 1;
  }

  std::size_t addAccessor(GltfJson accessor) {
    plain_["accessors"].push_back(std::move(accessor));
    return plain_["accessors"].size() - 1;
  }

  template <class Number>
  std::size_t addNumbers(const std::vector<Number>& numbers, const GltfJson& type, std::size_t count) {
    const GltfComponent component = std::is_floating_point_v<Number> ? GltfComponent::Float
                                    : sizeof(Number) == 2            ? GltfComponent::UnsignedShort
                                                                     : GltfComponent::UnsignedInt;
    const std::size_t view = addView({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)});
    return addAccessor({{"bufferView", view}, {"componentType", component}, {"type", type}, {"count", count}});
  }

  /// Copies an accessor as plain numbers and returns its new index. Cached, since primitives often share accessors.
  template <class Number>
  std::size_t converted(std::size_t index) {
    const auto [entry, isNew] = converted_.try_emplace(index);
    const GltfJson& accessor = document_.item("accessors", index);
    if (isNew) entry->second = addNumbers(document_.numbers<Number>(index), accessor.at("type"), accessor.at("count"));
    return entry->second;
  }

  /// Adds a POSITION or NORMAL accessor, with the morph targets applied at the mesh's default weights.
  std::size_t morphed(const GltfJson& primitive, const std::string& attribute, const GltfJson& weights) {
    const std::size_t index = primitive["attributes"][attribute];
    const GltfJson& targets = memberAt(primitive, "/targets");
    std::vector<float> values;
    for (std::size_t t = 0; t < std::min(targets.size(), weights.size()); ++t) {
      const float weight = weights.at(t);
      if (weight == 0 || !targets.at(t).contains(attribute)) continue;
      if (values.empty()) values = document_.numbers<float>(index);
      const std::vector<float> shifts = document_.numbers<float>(targets[t][attribute]);
      for (std::size_t i = 0; i < values.size(); ++i) values[i] += weight * shifts.at(i);
    }
    return values.empty() ? converted<float>(index) : addNumbers(values, "VEC3", values.size() / 3);
  }

  GltfJson plainPrimitive(const GltfJson& primitive, const GltfJson& weights) {
    GltfJson plain = onlyMembers(primitive, {"material", "mode"});
    const GltfJson& draco = memberAt(primitive, "/extensions/KHR_draco_mesh_compression");
    const auto leftToDraco = [&](std::size_t index) {
      return addAccessor(
          onlyMembers(document_.item("accessors", index), {"componentType", "normalized", "type", "count"}));
    };
    GltfJson packed = GltfJson::object();
    for (const auto& [name, index] : primitive.at("attributes").items()) {
      const bool isShape = name == "POSITION" || name == "NORMAL";
      const bool isJoints = name.starts_with("JOINTS_");
      if (!isShape && !isJoints && name != "COLOR_0" && !name.starts_with("TEXCOORD_") && !name.starts_with("WEIGHTS_"))
        continue;
      GltfJson& accessor = plain["attributes"][name];
      if (memberAt(draco, "/attributes").contains(name)) {
        packed[name] = draco["attributes"][name];
        accessor = leftToDraco(index);
      } else {
        accessor = isShape    ? morphed(primitive, name, weights)
                   : isJoints ? converted<std::uint16_t>(index)
                              : converted<float>(index);
      }
    }
    if (primitive.contains("indices"))
      plain["indices"] =
          draco.empty() ? converted<std::uint32_t>(primitive["indices"]) : leftToDraco(primitive["indices"]);
    if (draco.empty()) return plain;
    plain["extensions"][dracoExtension] = {{"bufferView", addView(document_.view(draco.at("bufferView")))},
                                           {"attributes", packed}};
    plain_["extensionsUsed"] = plain_["extensionsRequired"] = GltfJson::array({dracoExtension});
    return plain;
  }

  void addMesh(const GltfJson& mesh) {
    GltfJson plain = onlyMembers(mesh, {"name"});
    plain["primitives"] = GltfJson::array();
    for (const GltfJson& primitive : mesh.at("primitives"))
      plain["primitives"].push_back(plainPrimitive(primitive, memberAt(mesh, "/weights")));
    plain_["meshes"].push_back(std::move(plain));
  }

  void addSkin(const GltfJson& skin) {
    GltfJson plain = onlyMembers(skin, {"name", "joints"});
    if (skin.contains("inverseBindMatrices")) {
      plain["inverseBindMatrices"] = converted<float>(skin["inverseBindMatrices"]);
    } else {
      const std::size_t joints = skin.at("joints").size();
      std::vector<float> identities;
      for (std::size_t i = 0; i < joints; ++i)
        identities.insert(identities.end(), {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
      plain["inverseBindMatrices"] = addNumbers(identities, "MAT4", joints);
    }
    plain_["skins"].push_back(std::move(plain));
  }

  /// Converts a STEP sampler to a linear one, by repeating each key just before the next. Clips are always linear.
  GltfJson heldSteps(const GltfJson& sampler) {
    const std::vector<float> times = document_.numbers<float>(sampler.at("input"));
    const std::vector<float> values = document_.numbers<float>(sampler.at("output"));
    std::vector<float> heldTimes;
    std::vector<float> heldValues;
    for (std::size_t key = 0; key < times.size(); ++key) {
      const std::size_t width = values.size() / times.size();
      const float* value = values.data() + key * width;
      heldTimes.push_back(times[key]);
      heldValues.insert(heldValues.end(), value, value + width);
      if (key + 1 == times.size()) break;
      constexpr float stepDuration = 1e-3F;  // Seconds: far less than a frame, and more than the rounding of a time.
      heldTimes.push_back(std::max(times[key], times[key + 1] - stepDuration));
      heldValues.insert(heldValues.end(), value, value + width);
    }
    return {{"input", addNumbers(heldTimes, "SCALAR", heldTimes.size())},
            {"output",
             addNumbers(heldValues, document_.item("accessors", sampler["output"]).at("type"), heldTimes.size())}};
  }

  void addAnimation(const GltfJson& animation) {
    GltfJson plain = onlyMembers(animation, {"name"});
    for (const GltfJson& channel : memberAt(animation, "/channels")) {
      const GltfJson& target = channel.at("target");
      if (!target.contains("node") || target.at("path") == "weights") continue;
      const GltfJson& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
      const std::string interpolation = sampler.value("interpolation", "LINEAR");
      plain["channels"].push_back(
          {{"sampler", plain["samplers"].size()}, {"target", onlyMembers(target, {"node", "path"})}});
      plain["samplers"].push_back(interpolation == "STEP" ? heldSteps(sampler)
                                                          : GltfJson{{"input", converted<float>(sampler.at("input"))},
                                                                     {"output", converted<float>(sampler.at("output"))},
                                                                     {"interpolation", interpolation}});
    }
    if (plain.contains("channels")) plain_["animations"].push_back(std::move(plain));
  }

  /// Gives a node's mesh to one new child for each instance of EXT_mesh_gpu_instancing.
  void addInstances(std::size_t parent, const GltfJson& attributes) {
    GltfJson& nodes = plain_["nodes"];
    const std::size_t count = document_.item("accessors", attributes.front()).at("count");
    if (count > limits::nodes || nodes.size() + count > limits::nodes)
      throw GltfRefusal(limits::exceededMessage(limits::nodes, "nodes"));
    const std::string name =
        nodes[parent].value("name", document_.item("meshes", nodes[parent]["mesh"]).value("name", "instance"));
    const std::size_t first = nodes.size();
    for (std::size_t i = 0; i < count; ++i) {
      nodes.push_back(onlyMembers(nodes[parent], {"mesh", "skin"}));
      nodes.back()["name"] = name + '_' + std::to_string(i + 1);
      nodes[parent]["children"].push_back(first + i);
    }
    nodes[parent].erase("mesh");
    nodes[parent].erase("skin");
    for (const auto& [attribute, width] : {std::pair("TRANSLATION", 3U), {"ROTATION", 4U}, {"SCALE", 3U}}) {
      if (!attributes.contains(attribute)) continue;
      const std::vector<float> values = document_.numbers<float>(attributes[attribute]);
      if (values.size() != count * width)
        throw GltfRefusal("it is damaged (its instances' attributes differ in length)");
      for (std::size_t i = 0; i < count; ++i)
        nodes[first + i][lowered(attribute)] = std::vector(&values[i * width], &values[i * width] + width);
    }
  }

  void addNodes() {
    const GltfJson& nodes = memberAt(source_, "/nodes");
    for (const GltfJson& node : nodes)
      plain_["nodes"].push_back(
          onlyMembers(node, {"name", "children", "mesh", "skin", "matrix", "translation", "rotation", "scale"}));
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const GltfJson& attributes = memberAt(nodes.at(i), "/extensions/EXT_mesh_gpu_instancing/attributes");
      if (!attributes.empty() && nodes[i].contains("mesh")) addInstances(i, attributes);
    }
  }

  /// Adds one scene: the document's default, else its first, else one made of every node that has no parent.
  void addScene() {
    GltfJson scene;
    if (memberAt(source_, "/scenes").empty()) {
      std::set<std::size_t> roots;
      for (std::size_t i = 0; i < plain_["nodes"].size(); ++i) roots.insert(i);
      for (const GltfJson& node : plain_["nodes"]) {
        for (const GltfJson& child : memberAt(node, "/children")) roots.erase(child.get<std::size_t>());
      }
      scene["nodes"] = roots;
    } else {
      scene = onlyMembers(document_.item("scenes", source_.value("scene", std::size_t{0})), {"name", "nodes"});
    }
    plain_["scenes"].push_back(std::move(scene));
    plain_["scene"] = 0;
  }

  std::string container() {
    const auto word = [](std::size_t number) {
      std::string bytes(4, '\0');
      qToLittleEndian(static_cast<quint32>(number), bytes.data());
      return bytes;
    };
    std::string text = plain_.dump();
    text.append((4 - text.size() % 4) % 4, ' ');
    const std::string chunks = word(text.size()) + "JSON" + text + word(binary_.size()) + std::string("BIN\0", 4);
    constexpr std::size_t fileHeader = 12;
    return "glTF" + word(2) + word(fileHeader + chunks.size() + binary_.size()) + chunks + binary_;
  }

  GltfDocument& document_;
  const GltfJson& source_;
  GltfJson plain_;
  std::string binary_;
  std::map<std::size_t, std::size_t> converted_;  ///< From a source accessor's index to its copy's.
};

}  // namespace

std::string normaliseGltf(GltfDocument& document) {
  refuseUnknownExtensions(document.json());
  return GltfNormaliser(document).glb();
}

}  // namespace grouser
