// Measurements of point clouds.
#pragma once

#include <span>
#include <vector>

#include "simcore/core/math.h"

namespace grouser {

Box boundsOf(std::span<const Vec3> points);

/// Whether a point lies within a polygon, as seen from above.
bool isInsideRing(const std::vector<Vec3>& ring, const Vec3& point);

/// The vertices of the 2D convex hull, anticlockwise.
std::vector<Vec2> convexOutline(std::vector<Vec2> points);

/// A wheel fitted to a point cloud, with its axle along X.
struct Disc {
  Vec3 hub{0};
  double radius = 0;
  double width = 0;
  double roundness = 0;  ///< How much of the circle the outline fills: 0.83 for a hexagon, 0.64 for a square.

  bool isWheelShaped() const { return roundness > 0.75 && width < 6 * radius; }
};
Disc fitDisc(std::span<const Vec3> points);

/// Rotates the points of a steered or cambered wheel about their centre so that the axle lies along X. Returns the
/// rotation.
Quat straightenDisc(std::span<Vec3> points);

/// The support points of a cloud in a fixed set of directions. Their convex hull approximates that of the whole cloud.
std::vector<Vec3> extremePoints(std::span<const Vec3> points);

}  // namespace grouser
