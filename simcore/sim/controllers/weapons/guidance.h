// Missile guidance, by pure pursuit or lead pursuit with a limited turn rate, and the proximity fuse.
#pragma once

#include <optional>

#include "simcore/level/weapon_settings.h"

namespace grouser {

/// What a missile knows of its target.
struct TargetState {
  Transform pose;
  Box bounds;  ///< The target's bounding box, in the frame of `pose`.
  Vec3 velocity{0};

  Vec3 centre() const { return pose.apply(bounds.centre()); }
  double distanceTo(const Vec3& point) const {
    return glm::distance(pose.apply(glm::clamp(pose.unapply(point), bounds.low, bounds.high)), point);
  }
  /// How far from `from` (0) to `to` (1) a point first comes within `reach` of the box, if it does.
  std::optional<double> firstWithin(const Vec3& from, const Vec3& to, double reach) const;
};

/// A missile's direction after one step, when it is `height` above the ground.
Vec3 guide(const MissileSettings& missile, const Vec3& position, const Vec3& direction, const TargetState& mark,
           double height);

}  // namespace grouser
