#pragma once

#include <vector>

#include "importers/maps/street_graph.h"

namespace grouser {

/// Two points of a StreetGraph, of which one passes over the other.
struct Clearance {
  int upper;
  int lower;
};

/// All the pairs about one crossing. The first is at the crossing itself.
using Overpass = std::vector<Clearance>;

/// Gives bridges and tunnels heights from their layers, and the streets about them ramps. An overpass that no ramps
/// can make becomes a junction.
void raiseStreets(StreetGraph& graph, std::vector<Overpass> overpasses, MapReport& report);

/// For each point, its neighbours. Here a link's length is the height that it may climb.
using StreetLinks = std::vector<std::vector<StreetGraph::Link>>;

/// Lifts (sign 1) or sinks (-1) what lies about the seeds, until no link climbs by more than its length.
void spread(std::vector<double>& heights, const StreetLinks& links, const std::vector<int>& seeds, double sign);

}  // namespace grouser
