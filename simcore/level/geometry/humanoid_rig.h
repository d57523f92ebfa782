// Measures a humanoid model: its arms for inverse kinematics, and the speed and phase of its locomotion clips.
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
  Vec3 hinge{0};         ///< The axis that the elbow bends about.
  Vec3 fingers{0};       ///< The direction in which the fingers point.
  Vec3 palm{0};          ///< The direction in which the palm faces.
  double palmDepth = 0;  ///< From the wrist to the skin of the palm.
  Vec3 shoulder{0};      ///< The shoulder's position in the idle stance.

  double reach() const { return glm::length(upperAxis) + glm::length(lowerAxis); }
};

/// An animation clip (idle, walk, run or fall) with the measurements needed to play it in place.
struct Gait {
  const Clip* clip = nullptr;
  double speed = 0;  ///< The ground speed at which the planted foot does not slide, in m/s.
  double start = 0;  ///< The phase at which the left foot is furthest ahead.
  Vec3 drift{0};     ///< The root motion over one cycle, which is subtracted during playback.
  Vec3 middle{0};    ///< The clip's offset from the origin, or zero if that is small.

  double stride() const { return speed * clip->seconds; }
};

/// A humanoid rig measured on its model, in the chassis's frame. It points into the model, which must outlive it.
struct HumanoidRig {
  Skeleton skeleton;
  std::array<std::optional<Limb>, 2> arms;
  int spine = -1;  ///< The bone that bends when the character leans, or -1.
  Gait idle, walk, run, fall;
  /// The standing pose: the mean of the idle clip, or else of the walk clip, or else the default pose.
  LocalPose stance;
};

/// Measures a humanoid. Missing bones and clips are reported in `chassis.warnings`.
HumanoidRig measureHumanoid(const Model& model, const Rig& rig, Chassis& chassis);

}  // namespace grouser
