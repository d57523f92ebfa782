#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include <tiny_gltf.h>

#include "simcore/base/json.h"
#include "simcore/base/result.h"
#include "simcore/geometry/model.h"

namespace grouser {

/// A GLB in the making, with one buffer and one scene.
class GltfFile {
 public:
  GltfFile();

  /// A parent of -1 is the scene.
  int addNode(const std::string& name, int parent, const Transform& local);
  /// Without its material. A skinned mesh's joints are its influences' numbers.
  tinygltf::Primitive addPrimitive(const Mesh& mesh);
  /// Equal materials are written once.
  int addMaterial(const Material& material);
  /// Its joints are nodes that rest unturned at the pivots.
  int addSkin(std::vector<int> joints, const std::vector<Vec3>& pivots);
  /// `type` is one of TINYGLTF_TYPE_*.
  int addFloats(std::span<const float> values, int type, int target = 0);
  Result<std::string> bytes();

  static tinygltf::Value valueOf(const Json& json);

  tinygltf::Model model;

 private:
  int addView(std::span<const std::byte> bytes, int target);
  int addAccessor(std::span<const std::byte> bytes, int component, int type, int target);
  /// The texture's number, or -1, and whether it has holes.
  std::pair<int, bool> addTexture(const std::shared_ptr<const Image>& image,
                                  const std::shared_ptr<const Image>& mask = {});

  std::vector<Material> materials_;
  std::map<std::pair<std::shared_ptr<const Image>, std::shared_ptr<const Image>>, std::pair<int, bool>> textures_;
};

}  // namespace grouser
