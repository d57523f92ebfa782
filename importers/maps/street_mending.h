#pragma once

#include "importers/maps/street_graph.h"

namespace grouser {

/// A map has only centre lines, whose roads are often narrower or further apart in height than ours. This moves
/// streets until those that do not meet have room beside or above each other and cars can take their bends, and gives
/// bridges and tunnels their heights and ramps.
void mendStreets(StreetGraph& graph, MapReport& report);

}  // namespace grouser
