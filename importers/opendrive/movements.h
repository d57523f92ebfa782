// Reduces an OpenDRIVE file's links, junctions and signals to the movements that cars can make between its roads.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "importers/opendrive/xodr.h"
#include "simcore/core/result.h"

namespace grouser::xodr {

/// A port is an end of a road, numbered from the road's index.
inline int portOf(std::size_t road, End end) { return 2 * static_cast<int>(road) + end; }

struct Movement {
  int from = 0;       ///< The port by which cars leave a road.
  int to = 0;         ///< The port by which they enter the next.
  int junction = -1;  ///< An index into the document's junctions, or -1 if the roads are linked directly.
  double weight = 1;
  std::set<int> lanes;  ///< Those that it is made from, where 1 is at the kerb. Empty if the file does not say.
};

/// The signals for the cars that leave a road by one port.
struct Approach {
  std::set<std::string> lights;  ///< Their ids.
  bool stops = false;
  bool givesWay = false;
};

struct RoadGraph {
  std::vector<Movement> movements;
  std::map<int, Approach> approaches;  ///< By port.
  int brokenLinks = 0;                 ///< Links and connections that name a road which is not in the file.
};

/// The movements between the roads that are `kept`. They lead through the others, such as connecting roads.
Result<RoadGraph> findMovements(const Document& document, const std::vector<bool>& kept);

}  // namespace grouser::xodr
