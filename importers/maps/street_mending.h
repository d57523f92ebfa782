// Adjusts a street graph's geometry so that roads of full width fit and cars can drive them.
#pragma once

#include "importers/maps/street_graph.h"

namespace grouser {

/// A map has only centre lines, which often lie too close together for Grouser's road widths. Moves streets until those
/// that do not meet have room beside or above each other and cars can take their bends. Also gives bridges and tunnels
/// their heights and ramps.
void mendStreets(StreetGraph& graph, MapReport& report);

}  // namespace grouser
