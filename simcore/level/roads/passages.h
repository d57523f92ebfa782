#pragma once

#include <map>
#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// The pieces of road that lie within junctions, from intersection to intersection.
class InnerRoads {
 public:
  /// Where an arm's road first meets another.
  struct Gate {
    int intersection = 0;
    Passage inward;
  };

  void add(int fromIntersection, int toIntersection, const Passage& passage) {
    pieces_.emplace(fromIntersection, std::pair(toIntersection, passage));
  }
  /// Gives each arm the shortest way to each other. `gates` are by arm.
  void findPassages(Junction& junction, const std::map<int, Gate>& gates) const;

 private:
  std::multimap<int, std::pair<int, Passage>> pieces_;
};

/// Radians between one passage's end and the next one's start, positive to the left.
double turnBetween(const RoadNetwork& network, const Passage& before, const Passage& after);

/// The line through a junction whose roads meet in several places. It keeps to those roads, and cuts only the corners,
/// which it adds to `corners`. Lanes count from the kerb.
std::vector<Vec3> followPassages(const RoadNetwork& network, const std::vector<Passage>& passages, const Bearing& start,
                                 int fromLane, const Bearing& end, int toLane, std::vector<Path>& corners);

}  // namespace grouser
