// Routes through a large junction, whose roads meet at several intersections, along the roads inside it.
#pragma once

#include <map>
#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// The graph of the roads inside junctions: intersections are its nodes, and passages its edges.
class InnerRoads {
 public:
  /// The first intersection on an arm's road, and the passage from the arm's mouth to it.
  struct Gate {
    int intersection = 0;
    Passage inward;
  };

  void add(int fromIntersection, int toIntersection, const Passage& passage) {
    pieces_.emplace(fromIntersection, std::pair(toIntersection, passage));
  }
  /// Fills in Arm::reaches with the shortest route between each two arms, by Dijkstra's algorithm. `gates` is keyed by
  /// arm.
  void findPassages(Junction& junction, const std::map<int, Gate>& gates) const;

 private:
  std::multimap<int, std::pair<int, Passage>> pieces_;
};

/// Radians between one passage's end and the next one's start, positive to the left.
double turnBetween(const RoadNetwork& network, const Passage& before, const Passage& after);

/// Builds a connector's centre line along `passages`. The line leaves the roads only to round the corners between them,
/// and those curves are added to the junction's `corners`. Lanes count from the kerb.
std::vector<Vec3> followPassages(const RoadNetwork& network, const std::vector<Passage>& passages,
                                 const DirectedPoint& start, int fromLane, const DirectedPoint& end, int toLane,
                                 Junction& junction);

}  // namespace grouser
