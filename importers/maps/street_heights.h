#pragma once

#include <vector>

#include "importers/maps/street_graph.h"
#include "simcore/level/edit_builder.h"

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

/// Adds waypoints and heights to roads, so that on `terrain` they keep their bridges and climb no more than 12%
/// besides.
void settleRoads(EditBuilder& edit, const Level& level, const std::vector<Id>& roads, const Terrain& terrain);

}  // namespace grouser
