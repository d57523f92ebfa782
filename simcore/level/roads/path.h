// A polyline parameterised by horizontal arc length, for roads and lanes.
#pragma once

#include <vector>

#include "simcore/level/roads/curves.h"

namespace grouser {

/// Distances along a path are in metres, measured on the ground plane.
class Path {
 public:
  Path() = default;
  /// Drops each point that is within 1 cm of the one before.
  explicit Path(const std::vector<Vec3>& points);

  bool empty() const { return points_.size() < 2; }
  double length() const { return length_; }
  const std::vector<Vec3>& points() const { return points_; }
  double distanceTo(std::size_t point) const { return distances_[point]; }
  /// The index of the first point of the segment that contains `distance`.
  std::size_t pieceAt(double distance) const;
  void setHeight(std::size_t point, double height) { points_[point].y = height; }

  /// The point at a distance along the path. Beyond either end, the path is extrapolated in a straight line.
  Vec3 at(double distance) const;
  /// The horizontal unit tangent.
  Vec3 directionAt(double distance) const;
  /// The curvature in 1/m, averaged over up to 4 m, and positive to the left.
  double curvatureAt(double distance) const;
  /// The distance along the path at which it is nearest to `point`, searching the segments from `from` to `to`.
  double nearest(const Vec3& point, double from = 0, double to = infinity) const;
  /// The part between two distances. A distance past the end wraps round to the start, as on a loop.
  Path part(double from, double to) const;

  /// Prefetches what is read between two distances.
  void prefetch(double from, double to) const;

 private:
  std::size_t guessPiece(double distance) const;

  std::vector<Vec3> points_;
  std::vector<double> distances_;
  double length_ = 0;  ///< The last of `distances_`. Reading it there would cost a cache miss.
};

}  // namespace grouser
