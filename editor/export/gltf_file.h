#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <tiny_gltf.h>

#include "editor/export/material_names.h"
#include "simcore/core/result.h"
#include "simcore/level/fields/json.h"
#include "simcore/level/geometry/model.h"

namespace grouser {

/// A GLB in the making, with one buffer and one scene. The buffer's bytes are held once, outside `model`, in pieces
/// that never move.
class GltfFile {
 public:
  /// A GLB's header gives its length in 32 bits.
  static constexpr std::size_t largestGlb = UINT32_MAX;

  explicit GltfFile(std::size_t mostBytes = largestGlb);

  /// A parent of -1 is the scene.
  int addNode(const std::string& name, int parent, const Transform& local);
  /// Without its material. A skinned mesh's joints are its influences' numbers.
  tinygltf::Primitive addPrimitive(const Mesh& mesh);
  /// Equal materials are written once, and unequal ones never share a name.
  int addMaterial(const Material& material);
  /// Its joints are nodes that rest unturned at the pivots.
  int addSkin(std::vector<int> joints, const std::vector<Vec3>& pivots);
  /// `type` is one of TINYGLTF_TYPE_*.
  int addFloats(std::span<const float> values, int type, int target = 0);
  /// Whether the file is already past its limit, so that adding more is in vain.
  bool isTooLarge() const { return bufferSize_ > mostBytes_; }
  /// Ends the file, and gives it as pieces to be written one after another. No byte of the buffer is copied.
  Result<std::vector<std::string>> takePieces();

  static tinygltf::Value valueOf(const Json& json);

  tinygltf::Model model;

 private:
  int addView(std::string bytes, int target);
  int addAccessor(std::string bytes, int component, int type, int target);
  /// Also works out the bounds that glTF wants of positions and of times.
  int addFloatAccessor(std::string bytes, int type, int target);
  /// The image's number, or -1, and whether it has holes.
  std::pair<int, bool> addImage(const std::shared_ptr<const Image>& image,
                                const std::shared_ptr<const Image>& mask = {});
  /// Fills in one of tinygltf's kinds of texture info, unless `image` is -1.
  template <class TextureInfo>
  void setTexture(TextureInfo& info, int image, const TextureMapping& mapping);
  void setEmission(tinygltf::Material& written, const Material& material);
  void useExtension(const std::string& name);

  std::size_t mostBytes_;
  std::vector<std::string> views_;  ///< The bytes of each buffer view, and the padding between them.
  std::size_t bufferSize_ = 0;
  MaterialNames names_;
  std::map<std::string, int> materials_;  ///< By the name that each is written under.
  std::map<std::pair<std::shared_ptr<const Image>, std::shared_ptr<const Image>>, std::pair<int, bool>> images_;
  std::map<std::pair<int, std::array<Wrap, 2>>, int> textures_;
};

}  // namespace grouser
