// Finds places on an OpenDRIVE reference line by their distance along it.
#pragma once

#include <vector>

#include "importers/opendrive/xodr.h"

namespace grouser::xodr {

struct Pose {
  Vec2 point{0};
  double heading = 0;
};

/// Spirals have no closed form, and a cubic's parameter is not its length. So both are integrated once, by
/// Gauss-Legendre quadrature between knots a few metres apart, and a query integrates only from the knot before it.
class ReferenceLine {
 public:
  /// `planView` must have a piece, and must outlive the line.
  explicit ReferenceLine(const std::vector<Geometry>& planView);

  /// Between pieces that leave a gap in s, and beyond the ends, the line runs straight on.
  Pose at(double s) const;

 private:
  struct Knot {
    double s = 0;          ///< From the start of the piece.
    double parameter = 0;  ///< Of a cubic.
    Vec2 point{0};         ///< Of a spiral, in the frame of its start.
  };

  static std::vector<Knot> knotsOf(const Geometry& piece);

  const std::vector<Geometry>& planView_;
  std::vector<std::vector<Knot>> knots_;  ///< For each piece.
};

/// The length of a poly3 or a paramPoly3 between two values of its parameter.
double cubicLength(const Geometry& piece, double from, double to);

}  // namespace grouser::xodr
