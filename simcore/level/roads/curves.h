#pragma once

#include <vector>

#include "simcore/core/math.h"

// Curves on the ground plane, with a point about every metre. Heights run evenly from end to end.
namespace grouser {

/// A place, and a level direction of unit length.
struct Bearing {
  Vec3 point{0};
  Vec3 direction{0};
};

inline Vec3 leftOf(const Vec3& direction) { return {direction.z, 0, -direction.x}; }
inline double levelDistance(const Vec3& a, const Vec3& b) { return glm::length(flat(b - a)); }
/// Radians from one direction to another, positive to the left.
inline double turnBetween(const Vec3& from, const Vec3& to) {
  return std::atan2(glm::dot(leftOf(from), to), glm::dot(flat(from), to));
}

/// A cubic whose handles are those of a circular arc.
void appendCurve(std::vector<Vec3>& points, const Bearing& from, const Bearing& to);
void appendLine(std::vector<Vec3>& points, const Vec3& from, const Vec3& to);
/// Round a corner: straight for `lead` metres or more at each end, with an arc between.
void appendTurn(std::vector<Vec3>& points, const Bearing& from, const Bearing& to, double lead);

/// A circle that is driven one way: `sense` is 1 to the left and -1 to the right.
struct Ring {
  Vec3 centre{0};
  double radius = 0;
  double sense = 1;

  /// The radius of the curves by which a road's lane joins and leaves it.
  static constexpr double approachRadius = 9;
};

/// Into a ring, round it and out. `fromArm` and `toArm` are points on the centre lines of the two roads.
void appendRingRoute(std::vector<Vec3>& points, const Ring& ring, const Bearing& from, const Vec3& fromArm,
                     const Bearing& to, const Vec3& toArm);

}  // namespace grouser
