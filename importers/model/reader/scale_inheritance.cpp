#include "importers/model/reader/scale_inheritance.h"

#include <string_view>

namespace grouser {

namespace {

enum InheritType { AlongOwnAxes, Whole, WithoutParentScale };

Vec3 scaleOf(const Mat4& matrix) { return {glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2])}; }

}  // namespace

Vec3 ScaleInheritance::add(const aiNode& node, const Mat4* above, int parent, Mat4& rest) {
  if (!above) {
    // Take a root's scale from Assimp's nodes, since `rest` also includes the file's unit conversion.
    const aiNode* top = &node;
    Vec3 own(1);
    for (; top->mParent; top = top->mParent) {
      aiVector3D scale;
      aiQuaternion turn;
      aiVector3D place;
      top->mTransformation.Decompose(scale, turn, place);
      if (std::string_view(top->mName.C_Str()).find("$_Geometric") == std::string_view::npos)
        own *= glm::abs(Vec3(scale.x, scale.y, scale.z));
    }
    nodes_.push_back({own});
    return Vec3(1);
  }
  int type = AlongOwnAxes;
  if (node.mMetaData) node.mMetaData->Get("InheritType", type);
  const Scales theirs = nodes_[parent];
  const Mat4 local = glm::inverse(*above) * rest;
  const Vec3 inherited = type == Whole ? Vec3(1) : type == WithoutParentScale ? theirs.inherited : theirs.whole;
  const bool usable = std::isnormal(glm::determinant(local));
  nodes_.push_back({usable ? scaleOf(local) * inherited : Vec3(1), inherited});
  const Vec3 factor = inherited / theirs.whole;
  const bool even = glm::length(theirs.whole / theirs.whole.x - 1.0) < 1e-4 && glm::length(factor - 1.0) < 1e-4;
  if (type == Whole || even || !usable || !std::isnormal(factor.x * factor.y * factor.z)) return Vec3(1);
  const Mat4 corrected =
      *above * Transform{.scale = 1.0 / theirs.whole}.matrix() * local * Transform{.scale = inherited}.matrix();
  rest = {corrected[0], corrected[1], corrected[2], rest[3]};
  return factor;
}

}  // namespace grouser
