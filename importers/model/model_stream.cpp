#include "importers/model/model_stream.h"

#include <sstream>

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

namespace grouser {
namespace {

template <class Archive, class T>
void asBytes(Archive& archive, T& value) {
  archive(cereal::binary_data(&value, sizeof value));
}

template <class Archive, class T>
void asBytes(Archive& archive, std::vector<T>& list) {
  std::uint64_t size = list.size();
  archive(size);
  list.resize(size);
  archive(cereal::binary_data(list.data(), size * sizeof(T)));
}

bool isSound(const Model& model) {
  const auto within = [](auto index, const auto& list) { return static_cast<std::size_t>(index) < list.size(); };
  for (int i = 0; i < std::ssize(model.nodes); ++i) {
    if (model.nodes[i].parent < -1 || model.nodes[i].parent >= i) return false;
  }
  for (const Clip& clip : model.clips) {
    const auto fits = [&](const Channel& channel) {
      return within(channel.node, model.nodes) && !channel.keys.empty();
    };
    if (!(clip.seconds > 0) || !std::ranges::all_of(clip.channels, fits)) return false;
  }
  return std::ranges::all_of(model.meshes, [&](const Mesh& mesh) {
    return within(mesh.node, model.nodes) && within(mesh.material, model.materials) && mesh.indices.size() % 3 == 0 &&
           (!mesh.skinned() || mesh.influences.size() == mesh.vertices.size()) &&
           std::ranges::all_of(mesh.indices, [&](auto index) { return within(index, mesh.vertices); }) &&
           std::ranges::all_of(mesh.joints, [&](const Joint& joint) { return within(joint.node, model.nodes); }) &&
           std::ranges::all_of(mesh.influences, [&](const Influence& influence) {
             return within(*std::max_element(influence.joints.begin(), influence.joints.end()), mesh.joints);
           });
  });
}

}  // namespace

template <class Archive>
void serialize(Archive& archive, Image& image) {
  archive(image.name, image.bytes);
}

template <class Archive>
void serialize(Archive& archive, Material& material) {
  archive(material.name, material.texture, material.mask, material.cutOut, material.normalMap, material.surfaceMap,
          material.roughness, material.metallic, material.twoSided, material.alpha, material.alphaCutoff,
          material.blends, material.emissionMap);
  asBytes(archive, material.colour);
  asBytes(archive, material.emission);
  asBytes(archive, material.textureWrap);
  for (TextureMapping* mapping : {&material.normalMapping, &material.surfaceMapping, &material.emissionMapping})
    asBytes(archive, *mapping);
}

template <class Archive>
void serialize(Archive& archive, Node& node) {
  archive(node.name, node.path, node.parent, node.isBone);
  asBytes(archive, node.rest);
}

template <class Archive>
void serialize(Archive& archive, Mesh& mesh) {
  archive(mesh.node, mesh.material, mesh.indices);
  asBytes(archive, mesh.vertices);
  asBytes(archive, mesh.joints);
  asBytes(archive, mesh.influences);
}

template <class Archive>
void serialize(Archive& archive, Channel& channel) {
  archive(channel.node);
  asBytes(archive, channel.keys);
}

template <class Archive>
void serialize(Archive& archive, Clip& clip) {
  archive(clip.name, clip.seconds, clip.channels);
}

template <class Archive>
void serialize(Archive& archive, Model& model) {
  archive(model.nodes, model.meshes, model.materials, model.warnings, model.clips, model.files, model.references);
}

void serialise(const Model& model, std::ostream& stream) { cereal::BinaryOutputArchive{stream}(model); }

Result<Model> deserialise(std::string bytes) {
  std::istringstream stream(std::move(bytes));
  Model model;
  try {
    cereal::BinaryInputArchive{stream}(model);
    if (isSound(model)) return model;
  } catch (const std::exception&) {
    // The stream was truncated or had impossible sizes. Fall through to the failure below.
  }
  return failure("it is damaged");
}

}  // namespace grouser
