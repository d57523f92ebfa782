#include "simcore/level/roads/reach.h"

#include <algorithm>
#include <cstdint>

#include "simcore/level/geometry/mesh_islands.h"

namespace grouser {
namespace {

/// Labels each road with its connected component, and returns the component with the greatest total length.
int groupRoads(const RoadNetwork& network, std::vector<int>& group) {
  DisjointSets joined(group.size());
  for (const Junction& junction : network.junctions) {
    for (const Arm& arm : junction.arms)
      joined.join(network.stretches[arm.stretch].road, network.stretches[junction.arms[0].stretch].road);
  }
  std::vector<double> lengths(group.size());
  for (std::uint32_t road = 0; road < group.size(); ++road) {
    group[road] = static_cast<int>(joined.find(road));
    lengths[group[road]] += network.roads[road].centre.length();
  }
  return static_cast<int>(std::ranges::max_element(lengths) - lengths.begin());
}

/// Marks the ways on or downstream of a cycle: those left after repeatedly removing ways with no incoming turn, as in
/// Kahn's topological sort.
std::vector<bool> fedByCircuits(const RoadNetwork& network) {
  std::vector<int> feeders(network.ways.size());
  for (const Way& way : network.ways) {
    for (const Turn& turn : way.turns) ++feeders[turn.to];
  }
  std::vector<int> open;
  for (int way = 0; way < std::ssize(feeders); ++way) {
    if (feeders[way] == 0) open.push_back(way);
  }
  std::vector<bool> fed(feeders.size(), true);
  for (std::size_t i = 0; i < open.size(); ++i) {
    fed[open[i]] = false;
    for (const Turn& turn : network.ways[open[i]].turns) {
      if (--feeders[turn.to] == 0) open.push_back(turn.to);
    }
  }
  return fed;
}

}  // namespace

Reach findReach(const RoadNetwork& network) {
  std::vector<int> group(network.roads.size(), -1);
  const int main = groupRoads(network, group);
  std::vector<bool> reached(network.ways.size());
  std::vector<int> open;
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    const Stretch& stretch = network.stretches[network.ways[way].stretch];
    if (group[stretch.road] == main && stretch.junctions[network.ways[way].backward] < 0) open.push_back(way);
  }
  // Even without open ends, cars stay on the ways that are on a cycle or downstream of one.
  const std::vector<bool> fed = fedByCircuits(network);
  for (int way = 0; way < std::ssize(network.ways); ++way) {
    if (fed[way] && group[network.stretches[network.ways[way].stretch].road] == main) open.push_back(way);
  }
  while (!open.empty()) {
    const int way = open.back();
    open.pop_back();
    if (reached[way]) continue;
    reached[way] = true;
    for (const Turn& turn : network.ways[way].turns) open.push_back(turn.to);
  }
  return {group, main, reached};
}

}  // namespace grouser
