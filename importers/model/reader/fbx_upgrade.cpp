#include "importers/model/reader/fbx_upgrade.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "importers/model/reader/fbx_writer.h"

namespace grouser {

namespace {

/// A polygon's index in a layer element, which holds one index per polygon or one for all. Negative if there is none.
int entryOf(const FbxRecord& layer, std::string_view array, std::size_t polygon) {
  const std::vector<double>& entries = layer[array].numbers;
  if (entries.empty()) return -1;
  const double entry =
      entries[polygon < entries.size() && layer["MappingInformationType"].text() != "AllSame" ? polygon : 0];
  return entry >= 0 && entry < 1e6 ? static_cast<int>(entry) : -1;
}

class FbxUpgrader {
 public:
  explicit FbxUpgrader(const FbxRecord& file) : file_(file) {
    for (const FbxRecord& object : file["Objects"].children) {
      objects_.emplace(object.text(), &object);
      if (!object["Vertices"].numbers.empty()) meshes_.emplace(object["NodeAttributeName"].text(), &object);
    }
    for (const FbxRecord& link : file["Connections"].children) {
      if (objects_.contains(link.text(1))) links_.emplace(link.text(2), &link);
    }
  }

  std::string upgrade() {
    out_.open("FBXHeaderExtension:");
    out_.line("FBXVersion: 7400");
    out_.copy(file_["FBXHeaderExtension"]["Creator"]);
    out_.close();
    out_.open("GlobalSettings:");
    out_.copy(file_["Objects"]["GlobalSettings"]["Properties60"]);
    out_.close();
    out_.open("Objects:");
    addModels("Model::Scene", 0, 0);
    // Skins are added after all models, since their bones may be anywhere in the tree.
    for (const auto& [model, geometry] : geometries_) addSkins(model, geometry);
    for (const FbxRecord& take : file_["Takes"].children) {
      if (take.name == "Take") addTake(take);
    }
    out_.close();
    return out_.finish();
  }

 private:
  /// The objects of one type that are connected to another, or to one of its properties.
  std::vector<const FbxRecord*> below(const std::string& parent, std::string_view type,
                                      std::string_view property = {}) const {
    std::vector<const FbxRecord*> found;
    for (auto [link, end] = links_.equal_range(parent); link != end; ++link) {
      const FbxRecord* object = objects_.at(link->second->text(1));
      if (object->name == type && link->second->text(3) == property) found.push_back(object);
    }
    return found;
  }

  int addObject(const FbxRecord& object, std::initializer_list<std::string_view> kept) {
    const int id = out_.openObject(object.name, object.text(), object.text(1));
    for (const std::string_view child : kept) out_.copy(object[child]);
    out_.close();
    return id;
  }

  void addModels(const std::string& parent, int parentId, int depth) {
    for (const FbxRecord* model : below(parent, "Model")) {
      if (ids_.contains(model) || depth > 1000) continue;
      const int id = ids_[model] = addObject(*model, {"Properties60"});
      out_.connect(id, parentId);
      if (const FbxRecord* mesh = meshOf(*model)) addGeometry(*model, *mesh);
      addModels(model->text(), id, depth + 1);
    }
  }

  /// The record that holds a model's mesh: the model itself, or the mesh that it instances. Null if it has none.
  const FbxRecord* meshOf(const FbxRecord& model) const {
    if (model.text(1) != "Mesh") return nullptr;
    if (!model["Vertices"].numbers.empty()) return &model;
    if (const auto shared = below(model.text(), "Geometry"); !shared.empty()) return shared[0];
    const auto found = meshes_.find(model["NodeAttributeName"].text());
    return found == meshes_.end() || found->first.empty() ? nullptr : found->second;
  }

  /// FBX 6 assigns a polygon's material and textures separately, so each combination becomes an FBX 7 material. Returns
  /// each polygon's material index.
  std::vector<double> addMaterials(const FbxRecord& model, const FbxRecord& mesh) {
    const std::vector<const FbxRecord*> materials = below(model.text(), "Material");
    const std::vector<const FbxRecord*> textures = below(model.text(), "Texture");
    const auto pick = [](const std::vector<const FbxRecord*>& list, int index) {
      return index >= 0 && index < std::ssize(list) ? list[index] : nullptr;
    };
    std::map<Look, std::size_t> used;
    std::vector<double> indices;
    for (const double corner : mesh["PolygonVertexIndex"].numbers) {
      if (corner >= 0) continue;
      const std::size_t polygon = indices.size();
      const Look look{pick(materials, std::max(entryOf(mesh["LayerElementMaterial"], "Materials", polygon), 0)),
                      pick(textures, entryOf(mesh["LayerElementTexture"], "TextureId", polygon)),
                      pick(textures, entryOf(mesh["LayerElementTransparentTextures"], "TextureId", polygon))};
      const auto [entry, isNew] = used.try_emplace(look, used.size());
      if (isNew) out_.connect(materialId(look), ids_[&model]);
      indices.push_back(static_cast<double>(entry->second));
    }
    return indices;
  }

  /// A material, its colour map and its opacity map. Each may be null.
  using Look = std::array<const FbxRecord*, 3>;

  int materialId(const Look& look) {
    if (looks_.contains(look)) return looks_[look];
    const FbxRecord plain{"Material", {"Material::default"}};
    const FbxRecord& material = look[0] ? *look[0] : plain;
    const int id = looks_[look] = addObject(material, {"ShadingModel", "Properties60"});
    for (const auto& [own, property] : {std::pair(look[1], "DiffuseColor"), {look[2], "TransparentColor"}}) {
      const std::vector<const FbxRecord*> connected = below(material.text(), "Texture", property);
      if (own || !connected.empty()) out_.connect(textureId(own ? *own : *connected[0]), id, property);
    }
    return id;
  }

  int textureId(const FbxRecord& texture) {
    if (ids_.contains(&texture)) return ids_[&texture];
    const int id = ids_[&texture] = addObject(texture, {"FileName", "RelativeFilename", "Properties60"});
    if (const auto video = objects_.find(texture["Media"].text()); video != objects_.end()) {
      const FbxRecord* clip = video->second;
      if (!ids_.contains(clip)) ids_[clip] = addObject(*clip, {"Filename", "RelativeFilename", "Content"});
      out_.connect(ids_[clip], id);
    }
    return id;
  }

  void addGeometry(const FbxRecord& model, const FbxRecord& mesh) {
    const std::vector<double> materials = addMaterials(model, mesh);
    if (materials.empty()) return;
    const int id = out_.openObject("Geometry", "Geometry::", "Mesh");
    out_.copy(mesh["Vertices"]);
    out_.copy(mesh["PolygonVertexIndex"]);
    out_.open("LayerElementMaterial: 0");
    out_.line("MappingInformationType: \"ByPolygon\"\nReferenceInformationType: \"IndexToDirect\"");
    out_.array("Materials", materials);
    out_.close();
    std::vector<std::string> layers{"LayerElementMaterial"};
    for (const auto& [layer, array] : {std::pair("LayerElementNormal", "Normals"), {"LayerElementUV", "UV"}}) {
      if (mesh[layer][array].numbers.empty()) continue;
      out_.open(layers.emplace_back(layer) + ": 0");
      for (const FbxRecord& child : mesh[layer].children) out_.copy(child);
      out_.close();
    }
    out_.open("Layer: 0");
    for (const std::string& layer : layers) out_.line("LayerElement: {\nType: \"" + layer + "\"\nTypedIndex: 0\n}");
    out_.close();
    out_.close();
    out_.connect(id, ids_[&model]);
    geometries_.emplace_back(mesh.text(), id);
  }

  void addSkins(const std::string& model, int geometry) {
    for (const FbxRecord* skin : below(model, "Deformer")) {
      if (skin->text(1) != "Skin") continue;
      const int id = addObject(*skin, {});
      out_.connect(id, geometry);
      for (const FbxRecord* cluster : below(skin->text(), "Deformer")) {
        const std::vector<const FbxRecord*> bones = below(cluster->text(), "Model");
        if (bones.empty() || !ids_.contains(bones[0])) continue;
        const int clusterId = addObject(*cluster, {"Indexes", "Weights", "Transform", "TransformLink"});
        out_.connect(clusterId, id);
        out_.connect(ids_[bones[0]], clusterId);
      }
    }
  }

  int addEmpty(const std::string& type, const std::string& name) {
    return addObject({type, {name}, {}, {}, {{"Properties60"}}}, {"Properties60"});
  }

  int addCurve(const FbxRecord& channel) {
    std::vector<double> times;
    std::vector<double> values;
    const FbxRecord& keys = channel["Key"];
    for (const std::size_t end : keys.keyEnds) {
      if (end < 2 || (!times.empty() && keys.numbers[end - 2] <= times.back())) continue;
      times.push_back(keys.numbers[end - 2]);
      values.push_back(keys.numbers[end - 1]);
    }
    if (times.empty()) {
      times = {0};
      values = {channel["Default"].numbers.empty() ? 0 : channel["Default"].numbers[0]};
    }
    const int id = out_.openObject("AnimationCurve", "AnimCurve::");
    out_.array("KeyTime", times);
    out_.array("KeyValueFloat", values);
    out_.close();
    return id;
  }

  void addTake(const FbxRecord& take) {
    static const std::map<std::string, std::string> properties{
        {"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}};
    const int layer = addEmpty("AnimationLayer", "AnimLayer::Base");
    out_.connect(layer, addEmpty("AnimationStack", "AnimStack::" + take.text()));
    for (const FbxRecord& moved : take.children) {
      const auto model = objects_.find(moved.text());
      if (moved.name != "Model" || model == objects_.end() || !ids_.contains(model->second)) continue;
      const auto transform =
          std::ranges::find_if(moved.children, [](const FbxRecord& channel) { return channel.text() == "Transform"; });
      if (transform == moved.children.end()) continue;
      for (const FbxRecord& part : transform->children) {
        if (!properties.contains(part.text())) continue;
        const int node = addEmpty("AnimationCurveNode", "AnimCurveNode::" + part.text());
        out_.connect(node, layer);
        out_.connect(node, ids_[model->second], properties.at(part.text()));
        for (const FbxRecord& axis : part.children) {
          if (axis.name == "Channel") out_.connect(addCurve(axis), node, "d|" + axis.text());
        }
      }
    }
  }

  const FbxRecord& file_;
  FbxWriter out_;
  std::map<std::string, const FbxRecord*> objects_;
  std::map<std::string, const FbxRecord*> meshes_;      ///< By NodeAttributeName, which instances refer to.
  std::multimap<std::string, const FbxRecord*> links_;  ///< By the parent's name.
  std::map<const FbxRecord*, int> ids_;
  std::map<Look, int> looks_;
  std::vector<std::pair<std::string, int>> geometries_;
};

}  // namespace

std::string upgradeFbx(const FbxRecord& file) { return FbxUpgrader(file).upgrade(); }

}  // namespace grouser
