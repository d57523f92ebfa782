// Turns OpenDRIVE's roads into strands: lines along the middle of the asphalt, each of which becomes one road of a
// level. The two divide a network differently, so a strand may be a part of a road in the file, or several of them.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "importers/maps/street_graph.h"
#include "importers/opendrive/movements.h"

namespace grouser::xodr {

/// A cross-section of a strand. Index 0 is for the direction of the strand, and 1 for the other.
struct Station {
  Vec3 point{0};  ///< In the level's axes.
  std::array<int, 2> lanes{};
  std::array<double, 2> limits{};
  double laneWidth = 0;
  double plainWidth = 0;  ///< Of a lane, without the widening in bends that Grouser exports and would add again.
  bool fromMap = true;    ///< Not so for a road that was drawn in Grouser, whose bends are widened more.
};

/// The ports that an end of a strand stands for, or -1. They differ where two one-way roads were made into one.
struct StrandEnd {
  int leaving = -1;
  int entering = -1;
};

struct Strand {
  std::string name;
  std::vector<Station> stations;  ///< About a metre apart.
  std::array<StrandEnd, 2> ends;  ///< By End.
  bool closed = false;

  const Station& at(End end) const { return end == Start ? stations.front() : stations.back(); }
  void reverse();
};

struct StrandNetwork {
  std::vector<Strand> strands;  ///< All the stations of one have the same lanes and limits, with lanes[0] above zero.
  RoadGraph graph;
  Box bounds;
  bool leftHand = false;  ///< For most of the roads.
};

Result<StrandNetwork> traceStrands(const Document& document, MapReport& report);

}  // namespace grouser::xodr
