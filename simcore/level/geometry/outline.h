#pragma once

#include <span>
#include <vector>

#include "simcore/core/math.h"

// Measurements of point clouds, and the plane geometry of wheels and belts.
namespace grouser {

Box boundsOf(std::span<const Vec3> points);

/// The corners of the convex hull, anticlockwise.
std::vector<Vec2> convexOutline(std::vector<Vec2> points);

/// Points seen as a wheel whose axle runs along X.
struct Disc {
  Vec3 hub{0};
  double radius = 0;
  double width = 0;
  double roundness = 0;  ///< How much of the circle the outline fills: 0.83 for a hexagon, 0.64 for a square.

  bool isWheelShaped() const { return roundness > 0.75 && width < 6 * radius; }
};
Disc fitDisc(std::span<const Vec3> points);

/// Turns the points of a wheel that is steered or leans about their middle, so that its axle lies along X, and returns
/// that turn.
Quat straightenDisc(std::span<Vec3> points);

/// The few points that stand out furthest, whose convex hull is close to that of them all.
std::vector<Vec3> extremePoints(std::span<const Vec3> points);

/// Seen from the side, as (z, y).
struct Circle {
  Vec2f centre{0};
  float radius = 0;
};

/// A straight run of belt. `outward` points away from the wheels.
struct Span {
  Vec2f front{0};
  Vec2f rear{0};
  Vec2f outward{0};
};

/// The belt's run under two circles.
Span spanUnder(const Circle& front, const Circle& rear);

}  // namespace grouser
