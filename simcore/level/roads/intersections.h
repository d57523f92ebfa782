// Finds where pairs of roads cross, touch or are linked. Layout then groups these intersections into junctions.
#pragma once

#include <array>
#include <vector>

#include "simcore/level/roads/network.h"

namespace grouser {

/// Where one road enters an intersection: the road's index, and the distance along it.
struct RoadContact {
  int road = 0;
  double distance = 0;
  // In metres, toward the road's start [0] and end [1]: how far it overlaps the other road, and how much further the
  // rounded corner reaches.
  std::array<double, 2> overlap{};
  std::array<double, 2> corner{};
};

/// Two roads cross, or one ends on another, or the user linked their ends.
struct Intersection {
  std::array<RoadContact, 2> contacts;
  Vec3 point{0};
  bool byHand = false;
  bool overpass = false;  ///< One road passes over the other.
};

/// A connector runs straight for this many metres at each end, so that a turning vehicle clears one that waits.
inline constexpr double junctionLead = 4;

std::vector<Intersection> findIntersections(const RoadNetwork& network);

}  // namespace grouser
