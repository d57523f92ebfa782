// Turns the instances of rendered frames into a glTF scene, with keyframe animation.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "editor/export/gltf_file.h"
#include "editor/export/model_parts.h"
#include "importers/files/files.h"

namespace grouser {

/// Each instance becomes a tree of nodes. Showing an instance at several times animates it.
class GltfScene {
 public:
  /// Adds or keyframes an instance, and returns its root node. `scale` is baked into the model's meshes.
  int show(const Instance& instance, const std::string& name, double seconds = 0, double scale = 1);
  /// Adds an instance that is never keyed, with its `look.world` relative to a node, and returns its root node.
  int add(const Instance& instance, const std::string& name, int parent, double scale = 1);
  bool has(const Instance& instance) const { return shown_.contains({instance.id, instance.look.model.get()}); }
  /// Hides each instance that was not shown at time `seconds`, by keying its scale to zero.
  void endFrame(double seconds);
  /// Exempts the instances shown so far from being hidden by `endFrame`.
  void keepShowing() {
    for (auto& entry : shown_) entry.second.lastSeen = infinity;
  }
  std::size_t keyCount() const { return keys_; }
  /// Ends the scene, and gives its GLB to the sink.
  Result<> write(const ByteSink& sink);

  GltfFile file;

 private:
  struct Form {
    ModelParts parts;
    std::vector<std::vector<tinygltf::Primitive>> primitives;            ///< For each part.
    std::map<std::tuple<float, float, float>, std::vector<int>> meshes;  ///< By tint, for each part.
  };
  /// The keyframes of one channel. Of consecutive equal values, only the first and the last are kept.
  struct Curve {
    std::vector<float> times;
    std::vector<Vec4f> values;
  };
  struct Shown {
    const Form* form = nullptr;
    int root = 0;
    std::vector<int> nodes;  ///< For each part, or each copy.
    double lastSeen = 0;
  };

  Form& formOf(const Instance& instance, double scale);
  const std::vector<int>& meshesOf(Form& form, const Appearance& look);
  void addParts(Shown& shown, Form& form, const Instance& instance);
  void key(int node, int path, double seconds, Vec4f value);
  void key(int node, double seconds, const Transform& local);

  std::map<std::tuple<std::shared_ptr<const RiggedModel>, std::vector<bool>, double>, Form> forms_;
  std::map<std::pair<Id, const RiggedModel*>, Shown> shown_;
  std::vector<std::array<Curve, 3>> curves_;  ///< For each node: translation, rotation and scale.
  std::size_t keys_ = 0;
};

}  // namespace grouser
