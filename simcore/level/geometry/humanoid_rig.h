#pragma once

#include <array>
#include <optional>

#include "simcore/level/geometry/chassis.h"
#include "simcore/level/geometry/skeleton.h"

namespace grouser {

/// An arm in the default pose.
struct Limb {
  int upperArm = 0;
  int forearm = 0;
  int hand = 0;
  Vec3 upperAxis{0};     ///< From the shoulder to the elbow.
  Vec3 lowerAxis{0};     ///< From the elbow to the wrist.
  Vec3 hinge{0};         ///< The elbow bends about this.
  Vec3 fingers{0};       ///< The way that they point.
  Vec3 palm{0};          ///< The way that it faces.
  double palmDepth = 0;  ///< From the wrist to the skin of the palm.
  Vec3 shoulder{0};      ///< As the humanoid stands at ease.

  double reach() const { return glm::length(upperAxis) + glm::length(lowerAxis); }
};

/// A clip measured as a way of standing or going.
struct Gait {
  const Clip* clip = nullptr;
  double speed = 0;  ///< At which its planted feet keep still.
  double start = 0;  ///< The phase at which the left foot is furthest ahead.
  Vec3 drift{0};     ///< How far the clip itself travels, which playing it takes out.
  Vec3 middle{0};    ///< Where it begins, if that is far from the origin.

  double stride() const { return speed * clip->seconds; }
};

/// A humanoid rig measured on its model, in the chassis's frame. It points into the model, which must outlive it.
struct HumanoidRig {
  Skeleton skeleton;
  std::array<std::optional<Limb>, 2> arms;
  int spine = -1;  ///< What bends when it leans.
  Gait idle, walk, run, fall;
  /// For want of an idle clip: the mean of a walk, or else the default pose.
  LocalPose stance;
};

/// What is missing is added to the chassis's warnings.
HumanoidRig measureHumanoid(const Model& model, const Rig& rig, Chassis& chassis);

}  // namespace grouser
