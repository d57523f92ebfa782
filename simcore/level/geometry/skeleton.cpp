#include "simcore/level/geometry/skeleton.h"

#include <vector>

namespace grouser {

Transform decomposed(const Mat4& matrix) {
  Mat3 axes(matrix);
  Vec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  if (scale.x * scale.y * scale.z == 0) return {Vec3(matrix[3]), Quat(1, 0, 0, 0), glm::max(scale, 1e-9)};
  for (int i = 0; i < 3; ++i) axes[i] /= scale[i];
  return {Vec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale};
}

void blend(Transform& pose, const Transform& other, double share) {
  pose = {glm::mix(pose.position, other.position, share), glm::slerp(pose.rotation, other.rotation, share),
          glm::mix(pose.scale, other.scale, share)};
  pose.rotation = glm::normalize(pose.rotation);
}

void blend(LocalPose& pose, const LocalPose& other, double share) {
  for (std::size_t node = 0; node < pose.size(); ++node) blend(pose[node], other[node], share);
}

Skeleton::Skeleton(const Model& model, const Mat4& frame) : frame_(frame) {
  for (const Node& node : model.nodes) {
    parents_.push_back(node.parent);
    const bool hangs = node.parent >= 0 && glm::determinant(model.nodes[node.parent].rest) != 0;
    rest_.push_back(decomposed(hangs ? glm::inverse(model.nodes[node.parent].rest) * node.rest : node.rest));
  }
  for (const Mat4& placed : place(rest_)) unrest_.push_back(glm::inverse(placed));
}

LocalPose Skeleton::sample(const Clip& clip, double phase) const {
  LocalPose pose = rest_;
  for (const Channel& channel : clip.channels) {
    const double place = glm::fract(phase) * static_cast<double>(channel.keys.size() - 1);
    const auto before = static_cast<std::size_t>(place);
    pose[channel.node] = channel.keys[before].transform();
    if (before + 1 < channel.keys.size())
      blend(pose[channel.node], channel.keys[before + 1].transform(), glm::fract(place));
  }
  return pose;
}

std::vector<Mat4> Skeleton::place(const LocalPose& pose) const {
  std::vector<Mat4> placed;
  placed.reserve(pose.size());
  for (std::size_t node = 0; node < pose.size(); ++node)
    placed.push_back((parents_[node] < 0 ? frame_ : placed[parents_[node]]) * pose[node].matrix());
  return placed;
}

void Skeleton::turn(std::vector<Mat4>& placed, int node, const Quat& rotation) const {
  const Vec3 pivot(placed[node][3]);
  const Mat4 about = Transform{pivot - rotation * pivot, rotation}.matrix();
  std::vector<bool> below(placed.size());
  for (int other = node; other < std::ssize(placed); ++other) {
    below[other] = other == node || (parents_[other] >= 0 && below[parents_[other]]);
    if (below[other]) placed[other] = about * placed[other];
  }
}

}  // namespace grouser
