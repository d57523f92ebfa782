#include "editor/export/gltf_scene.h"

#include <algorithm>
#include <utility>

#include <glm/gtc/type_ptr.hpp>

#include "importers/files/files.h"

namespace grouser {
namespace {

enum CurvePath { Translation, Rotation, Scaling };

}  // namespace

GltfScene::Form& GltfScene::formOf(const Instance& instance, double scale) {
  std::vector<bool> hidden(instance.pose.size());
  for (std::size_t node = 0; node < hidden.size(); ++node) hidden[node] = instance.pose[node].hidden;
  if (std::ranges::count(hidden, true) == 0) hidden.clear();
  if (const auto known = forms_.find({instance.look.model, hidden, scale}); known != forms_.end()) return known->second;
  Form form{ModelParts(instance.look, hidden, scale)};
  for (ModelParts::Part& part : form.parts.parts) {
    std::vector<tinygltf::Primitive>& primitives = form.primitives.emplace_back();
    for (const Mesh& mesh : std::exchange(part.meshes, {}))
      primitives.emplace_back(file.addPrimitive(mesh)).material = mesh.material;
  }
  return forms_.emplace(std::tuple(instance.look.model, hidden, scale), std::move(form)).first->second;
}

const std::vector<int>& GltfScene::meshesOf(Form& form, const Appearance& look) {
  const auto [entry, isNew] = form.meshes.try_emplace({look.tint.r, look.tint.g, look.tint.b});
  if (!isNew) return entry->second;
  const std::vector<Material> materials = tintedMaterials(look);
  for (std::size_t part = 0; part < form.primitives.size(); ++part) {
    entry->second.push_back(form.primitives[part].empty() ? -1 : static_cast<int>(file.model.meshes.size()));
    if (form.primitives[part].empty()) continue;
    tinygltf::Mesh& mesh = file.model.meshes.emplace_back();
    mesh.name = toQt(form.parts.parts[part].name).toStdString();
    mesh.primitives = form.primitives[part];
    for (tinygltf::Primitive& primitive : mesh.primitives)
      primitive.material = file.addMaterial(materials[primitive.material]);
  }
  return entry->second;
}

void GltfScene::addParts(Shown& shown, Form& form, const Instance& instance) {
  const std::vector<ModelParts::Part>& parts = form.parts.parts;
  const std::vector<int>& meshes = meshesOf(form, instance.look);
  if (!instance.copies.empty()) {
    for (const Transform& copy : instance.copies) {
      shown.nodes.push_back(file.addNode("piece_" + std::to_string(shown.nodes.size() + 1), shown.root, copy));
      file.model.nodes.back().mesh = meshes.empty() ? -1 : meshes[0];
    }
    return;
  }
  if (parts.size() == 1 && parts[0].node < 0) return void(file.model.nodes[shown.root].mesh = meshes[0]);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    shown.nodes.push_back(file.addNode(parts[i].name, parts[i].parent < 0 ? shown.root : shown.nodes[parts[i].parent],
                                       form.parts.localOf(parts[i], {})));
    file.model.nodes.back().mesh = meshes[i];
    if (parts[i].skinned) file.model.nodes.back().skin = static_cast<int>(file.model.skins.size());
  }
  if (form.parts.joints.empty()) return;
  std::vector<int> joints;
  std::vector<Vec3> pivots;
  for (const int joint : form.parts.joints) {
    joints.push_back(shown.nodes[joint]);
    pivots.push_back(parts[joint].pivot);
  }
  file.addSkin(joints, pivots);
}

int GltfScene::add(const Instance& instance, const std::string& name, int parent, double scale) {
  Form& form = formOf(instance, scale);
  Shown shown{&form, file.addNode(name, parent, instance.look.world)};
  addParts(shown, form, instance);
  return shown.root;
}

int GltfScene::show(const Instance& instance, const std::string& name, double seconds, double scale) {
  const auto [entry, isNew] = shown_.try_emplace({instance.id, instance.look.model.get()});
  Shown& shown = entry->second;
  if (isNew) {
    Form& form = formOf(instance, scale);
    shown = {&form, file.addNode(name, -1, instance.look.world)};
    addParts(shown, form, instance);
    curves_.resize(file.model.nodes.size());
    if (seconds > 0) key(shown.root, Scaling, 0, Vec4f(0));
  }
  shown.lastSeen = seconds;
  key(shown.root, seconds, instance.look.world);
  key(shown.root, Scaling, seconds, Vec4f(instance.look.world.scale, 0));
  const ModelParts& parts = shown.form->parts;
  for (std::size_t i = 0; i < shown.nodes.size(); ++i) {
    if (i < instance.copies.size()) key(shown.nodes[i], seconds, instance.copies[i]);
    if (instance.copies.empty() && i < parts.parts.size())
      key(shown.nodes[i], seconds, parts.localOf(parts.parts[i], instance.pose));
  }
  return shown.root;
}

void GltfScene::endFrame(double seconds) {
  for (const auto& [id, shown] : shown_) {
    if (shown.lastSeen < seconds) key(shown.root, Scaling, seconds, Vec4f(0));
  }
}

void GltfScene::key(int node, double seconds, const Transform& local) {
  const Quat turn = glm::normalize(local.rotation);
  key(node, Translation, seconds, Vec4f(local.position, 0));
  key(node, Rotation, seconds, Vec4f(turn.x, turn.y, turn.z, turn.w));
}

void GltfScene::key(int node, int path, double seconds, Vec4f value) {
  auto& [times, values] = curves_[node][path];
  // q and -q are the same rotation, but some viewers interpolate componentwise, so keep successive keys in the same
  // hemisphere.
  if (path == Rotation && !values.empty() && glm::dot(value, values.back()) < 0) value = -value;
  const auto isSame = [&](const Vec4f& other) { return glm::distance(value, other) < 1e-5F; };
  if (values.size() > 1 && isSame(values.back()) && isSame(values.rbegin()[1]))
    return void(times.back() = static_cast<float>(seconds));
  times.push_back(static_cast<float>(seconds));
  values.push_back(value);
  ++keys_;
}

Result<> GltfScene::write(const ByteSink& sink) {
  tinygltf::Animation animation;
  animation.name = "Run";
  std::map<std::vector<float>, int> inputs;
  for (int node = 0; node < std::ssize(curves_); ++node) {
    for (const int path : {Translation, Rotation, Scaling}) {
      const auto& [times, values] = curves_[node][path];
      const bool isPosed =
          file.model.nodes[node].rotation.empty() && path == Rotation && values.size() > 1 && values[0].w < 1 - 1e-6F;
      if (values.empty() || (values.size() <= 2 && glm::distance(values.front(), values.back()) < 1e-5F && !isPosed))
        continue;
      std::vector<float> numbers;
      for (const Vec4f& value : values)
        numbers.insert(numbers.end(), glm::value_ptr(value), glm::value_ptr(value) + (path == Rotation ? 4 : 3));
      tinygltf::AnimationChannel& channel = animation.channels.emplace_back();
      channel.sampler = static_cast<int>(animation.samplers.size());
      channel.target_node = node;
      channel.target_path = std::array{"translation", "rotation", "scale"}[path];
      tinygltf::AnimationSampler& sampler = animation.samplers.emplace_back();
      sampler.input =
          inputs.contains(times) ? inputs[times] : inputs[times] = file.addFloats(times, TINYGLTF_TYPE_SCALAR);
      sampler.output = file.addFloats(numbers, path == Rotation ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3);
      if (path == Scaling) sampler.interpolation = "STEP";
    }
  }
  if (!animation.channels.empty()) file.model.animations.push_back(std::move(animation));
  return file.takePieces().map([&](const std::vector<std::string>& pieces) { std::ranges::for_each(pieces, sink); });
}

}  // namespace grouser
