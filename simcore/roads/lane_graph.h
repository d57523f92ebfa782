#pragma once

#include <optional>
#include <vector>

#include "simcore/geometry/spatial_grid.h"
#include "simcore/level/level.h"
#include "simcore/roads/path.h"

namespace grouser {

struct LaneLink {
  int lane = 0;
  double weight = 1;
};

/// The line that cars follow along a segment, or across the gap from one segment to the next.
struct Lane {
  Id road;
  bool connector = false;
  Path path;
  double speedLimit = 0;
  std::vector<LaneLink> next;
  std::vector<int> previous;
};

struct LanePlace {
  int lane = 0;
  double distance = 0;
};

/// A level's roads, compiled for driving.
class LaneGraph {
 public:
  explicit LaneGraph(const Level& level);

  const std::vector<Lane>& lanes() const { return lanes_; }
  const Lane& operator[](int lane) const { return lanes_[lane]; }

  /// The nearest place within `reach`, preferring lanes that run along `direction` unless that is zero.
  std::optional<LanePlace> locate(const Vec3& point, const Vec3& direction, double reach) const;

 private:
  void link(int from, int to, double weight);

  std::vector<Lane> lanes_;
  SpatialGrid<LanePlace> marks_{20};
};

/// How far from a lane a car may stand and still find it.
inline constexpr double laneReach = 30;

}  // namespace grouser
