// Skeletal animation: samples and blends clips, and computes each node's transform by forward kinematics.
#pragma once

#include <vector>

#include "simcore/level/geometry/model.h"

namespace grouser {

/// Decomposes a matrix into translation, rotation and scale. Shear is dropped, and a mirror becomes a negative X scale.
Transform decomposed(const Mat4& matrix);

/// Each node's transform within its parent.
using LocalPose = std::vector<Transform>;

/// Moves `pose` toward `other`: not at all for a share of 0, and all the way for 1.
void blend(Transform& pose, const Transform& other, double share);
void blend(LocalPose& pose, const LocalPose& other, double share);

/// A model's nodes as a tree that clips can move.
class Skeleton {
 public:
  /// `frame` transforms from the model's imported frame to the frame in which poses are returned.
  Skeleton(const Model& model, const Mat4& frame);

  const LocalPose& rest() const { return rest_; }
  /// Samples a clip. `phase` runs from 0 at its start to 1 at its end, and wraps round.
  LocalPose sample(const Clip& clip, double phase) const;
  /// Forward kinematics: the transform from each node to the skeleton's frame.
  std::vector<Mat4> place(const LocalPose& pose) const;
  /// A node's motion relative to the default pose, given the result of `place`.
  Mat4 motion(const std::vector<Mat4>& placed, int node) const { return placed[node] * unrest_[node]; }
  /// Rotates a node and its descendants about the node's origin.
  void turn(std::vector<Mat4>& placed, int node, const Quat& rotation) const;

 private:
  Mat4 frame_;
  std::vector<int> parents_;
  LocalPose rest_;
  std::vector<Mat4> unrest_;
};

}  // namespace grouser
