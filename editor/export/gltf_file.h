// Builds a binary glTF file (GLB) from nodes, meshes, materials and skins, using tinygltf.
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

/// A GLB under construction, with one buffer and one scene. To save memory, the buffer's bytes are kept outside
/// `model`, in pieces that are never copied.
class GltfFile {
 public:
  /// A GLB's header gives its length in 32 bits.
  static constexpr std::size_t largestGlb = UINT32_MAX;

  explicit GltfFile(std::size_t mostBytes = largestGlb);

  /// A parent of -1 is the scene.
  int addNode(const std::string& name, int parent, const Transform& local);
  /// Adds a mesh's geometry. The caller sets the material. A skinned mesh's joint indices are written unchanged.
  tinygltf::Primitive addPrimitive(const Mesh& mesh);
  /// Adds triangles with nothing but their corners, for a collider.
  tinygltf::Primitive addTriangles(std::span<const Vec3> corners);
  int addMesh(const std::string& name, std::vector<tinygltf::Primitive> primitives);
  void useExtension(const std::string& name);
  /// Equal materials are written once, and unequal ones never share a name.
  int addMaterial(const Material& material);
  /// Adds a skin. `joints` are node indices, and in the bind pose each lies at its pivot with no rotation.
  int addSkin(std::vector<int> joints, const std::vector<Vec3>& pivots);
  /// `type` is one of TINYGLTF_TYPE_*.
  int addFloats(std::span<const float> values, int type, int target = 0);
  /// Whether the buffer already exceeds the size limit, so that the caller can stop early.
  bool isTooLarge() const { return bufferSize_ > mostBytes_; }
  /// Ends the file, and gives it as pieces to be written one after another. No byte of the buffer is copied.
  Result<std::vector<std::string>> takePieces();

  static tinygltf::Value valueOf(const Json& json);

  tinygltf::Model model;

 private:
  int addView(std::string bytes, int target);
  int addAccessor(std::string bytes, int component, int type, int target);
  /// Also computes the accessor's min and max, which glTF requires for positions and keyframe times.
  int addFloatAccessor(std::string bytes, int type, int target);
  /// Returns the image's index, or -1 if there is no usable image, and whether it has transparent texels.
  std::pair<int, bool> addImage(const std::shared_ptr<const Image>& image,
                                const std::shared_ptr<const Image>& mask = {});
  /// Fills in one of tinygltf's kinds of texture info, unless `image` is -1.
  template <class TextureInfo>
  void setTexture(TextureInfo& info, int image, const TextureMapping& mapping);
  void setEmission(tinygltf::Material& written, const Material& material);

  std::size_t mostBytes_;
  std::vector<std::string> views_;  ///< The bytes of each buffer view, and the padding between them.
  std::size_t bufferSize_ = 0;
  MaterialNames names_;
  std::map<std::string, int> materials_;  ///< By the name that each is written under.
  std::map<std::pair<std::shared_ptr<const Image>, std::shared_ptr<const Image>>, std::pair<int, bool>> images_;
  std::map<std::pair<int, std::array<Wrap, 2>>, int> textures_;
};

}  // namespace grouser
