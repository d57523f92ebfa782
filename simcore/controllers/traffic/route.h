#pragma once

#include <vector>

#include "simcore/base/random.h"
#include "simcore/roads/lane_graph.h"

namespace grouser {

/// The lane that a vehicle is on, and those it has chosen to take next. Distances count from the vehicle.
class Route {
 public:
  Route(const LaneGraph& graph, LanePlace start) : graph_(&graph), lanes_{start.lane}, distance_(start.distance) {}

  const std::vector<int>& lanes() const { return lanes_; }
  /// Along the first of the lanes.
  double distance() const { return distance_; }
  /// To the end of the last of them.
  double remaining() const;
  bool deadEnds() const { return (*graph_)[lanes_.back()].next.empty(); }

  /// Moves along to where the vehicle now is, at most `reach` further on.
  void follow(const Vec3& position, double reach);
  /// Chooses lanes by their weights until there is `length` ahead, or a dead end.
  void extend(double length, Random& random);

  LanePlace placeAt(double ahead) const;
  Vec3 pointAt(double ahead) const;

 private:
  const LaneGraph* graph_;
  std::vector<int> lanes_;
  double distance_;
};

}  // namespace grouser
