// Gives a street graph's bridges, tunnels and ramps their heights above flat ground.
#pragma once

#include <vector>

#include "importers/maps/street_graph.h"

namespace grouser {

/// Two points of a StreetGraph, of which one passes over the other.
struct Clearance {
  int upper;
  int lower;
};

/// All the point pairs that need headroom around one crossing. The first is at the crossing itself.
using Overpass = std::vector<Clearance>;

/// Gives bridges and tunnels heights from their OSM layers, and adds ramps to the streets that lead to them. An
/// overpass with no room for ramps becomes a junction.
void raiseStreets(StreetGraph& graph, std::vector<Overpass> overpasses, MapReport& report);

/// For each point, its neighbours. Here a link's `length` is the greatest height difference allowed across it.
using StreetLinks = std::vector<std::vector<StreetGraph::Link>>;

/// Raises (sign 1) or lowers (sign -1) heights outwards from the seeds, until no link climbs by more than it allows.
void spread(std::vector<double>& heights, const StreetLinks& links, const std::vector<int>& seeds, double sign);

}  // namespace grouser
