#pragma once

#include <vector>

#include "simcore/base/math.h"

namespace grouser {

/// A line through the world, measured along its length on the ground plane.
class Path {
 public:
  Path() = default;
  /// Points that repeat the one before are dropped.
  explicit Path(const std::vector<Vec3>& points);

  /// A smooth curve or straight lines through the waypoints, with a point about every metre. A closed one returns
  /// to its start.
  static Path through(const std::vector<Vec3>& waypoints, bool curved, bool closed);
  /// A smooth curve from the end of one path to the start of another. Empty where they touch.
  static Path joining(const Path& from, const Path& to);

  bool empty() const { return points_.size() < 2; }
  double length() const { return distances_.empty() ? 0 : distances_.back(); }
  const std::vector<Vec3>& points() const { return points_; }
  double distanceTo(std::size_t point) const { return distances_[point]; }

  /// Before the start and past the end, it goes straight on.
  Vec3 at(double distance) const;
  /// Level, and of unit length.
  Vec3 directionAt(double distance) const;
  /// Where the path comes nearest to `point`, between two distances along it.
  double nearest(const Vec3& point, double from = 0, double to = infinity) const;
  /// The same line, `offset` to its left.
  Path beside(double offset) const;

 private:
  std::size_t pieceAt(double distance) const;

  std::vector<Vec3> points_;
  std::vector<double> distances_;
};

inline Vec3 leftOf(const Vec3& direction) { return {direction.z, 0, -direction.x}; }

}  // namespace grouser
