#pragma once

#include <vector>

#include "simcore/level/roads/curves.h"

namespace grouser {

/// A line through the world, measured along its length on the ground plane.
class Path {
 public:
  Path() = default;
  /// Points that all but repeat the one before are dropped.
  explicit Path(const std::vector<Vec3>& points);

  bool empty() const { return points_.size() < 2; }
  double length() const { return distances_.empty() ? 0 : distances_.back(); }
  const std::vector<Vec3>& points() const { return points_; }
  double distanceTo(std::size_t point) const { return distances_[point]; }
  /// The point at which the piece that holds `distance` begins.
  std::size_t pieceAt(double distance) const;
  void setHeight(std::size_t point, double height) { points_[point].y = height; }

  /// Before the start and past the end, it goes straight on.
  Vec3 at(double distance) const;
  /// Level, and of unit length.
  Vec3 directionAt(double distance) const;
  /// In 1/m, over a few metres, and positive to the left.
  double curvatureAt(double distance) const;
  /// Where the path comes nearest to `point`, between two distances along it.
  double nearest(const Vec3& point, double from = 0, double to = infinity) const;
  /// Past its end it starts again, as a loop does.
  Path part(double from, double to) const;

 private:
  std::vector<Vec3> points_;
  std::vector<double> distances_;
};

}  // namespace grouser
