// Builds lines, turns and roundabout routes on the ground plane, as polylines with a point about every metre. Heights
// change linearly from end to end.
#pragma once

#include <vector>

#include "simcore/core/math.h"

namespace grouser {

/// A position, and a horizontal direction of unit length.
struct DirectedPoint {
  Vec3 point{0};
  Vec3 direction{0};
};

inline Vec3 leftOf(const Vec3& direction) { return {direction.z, 0, -direction.x}; }
inline double levelDistance(const Vec3& a, const Vec3& b) { return glm::length(flat(b - a)); }
/// Radians from one direction to another, positive to the left.
inline double turnBetween(const Vec3& from, const Vec3& to) {
  return std::atan2(glm::dot(leftOf(from), to), glm::dot(flat(from), to));
}

/// Appends a cubic Bezier curve whose handle lengths make it approximate a circular arc.
void appendCurve(std::vector<Vec3>& points, const DirectedPoint& from, const DirectedPoint& to);
void appendLine(std::vector<Vec3>& points, const Vec3& from, const Vec3& to);
/// Appends a corner: an arc between two straights, which are at least `lead` metres long where there is room.
void appendTurn(std::vector<Vec3>& points, const DirectedPoint& from, const DirectedPoint& to, double lead);

/// Appends a corner of any angle, with the largest arc that stays between the two lines.
void appendShallowTurn(std::vector<Vec3>& points, const DirectedPoint& from, const DirectedPoint& to);

/// The circular lane of a roundabout or a turning place. `sense` is 1 if it turns left and -1 if it turns right.
struct Ring {
  Vec3 centre{0};
  double radius = 0;
  double sense = 1;

  /// The radius of the entry and exit curves, in metres.
  static constexpr double approachRadius = 9;
};

/// Appends a route that enters a ring, goes round and exits. `fromArm` and `toArm` lie on the two roads' centre lines.
void appendRingRoute(std::vector<Vec3>& points, const Ring& ring, const DirectedPoint& from, const Vec3& fromArm,
                     const DirectedPoint& to, const Vec3& toArm);

}  // namespace grouser
