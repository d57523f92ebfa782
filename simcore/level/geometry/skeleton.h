#pragma once

#include <vector>

#include "simcore/level/geometry/model.h"

namespace grouser {

/// Drops any shear. A mirror comes out as a negative scale along X.
Transform decomposed(const Mat4& matrix);

/// Each node's transform within its parent.
using LocalPose = std::vector<Transform>;

/// Moves `pose` toward `other`: not at all for a share of 0, and all the way for 1.
void blend(Transform& pose, const Transform& other, double share);
void blend(LocalPose& pose, const LocalPose& other, double share);

/// A model's nodes as a tree that clips can move.
class Skeleton {
 public:
  /// `frame` is from the imported frame to the one that poses are wanted in.
  Skeleton(const Model& model, const Mat4& frame);

  const LocalPose& rest() const { return rest_; }
  /// `phase` is the share of the clip that has passed, and wraps round.
  LocalPose sample(const Clip& clip, double phase) const;
  /// From each node to the skeleton's frame.
  std::vector<Mat4> place(const LocalPose& pose) const;
  /// How a node that is placed so has moved from the default pose.
  Mat4 motion(const std::vector<Mat4>& placed, int node) const { return placed[node] * unrest_[node]; }
  /// Turns a node about its own origin, with all below it.
  void turn(std::vector<Mat4>& placed, int node, const Quat& rotation) const;

 private:
  Mat4 frame_;
  std::vector<int> parents_;
  LocalPose rest_;
  std::vector<Mat4> unrest_;
};

}  // namespace grouser
