#pragma once

#include <vector>

#include "simcore/level/model_library.h"
#include "simcore/roads/lane_graph.h"

namespace grouser {

/// The drivable models that `traffic.cars` draws from.
std::vector<TrafficModel> trafficModels(const Level& level, const ModelLibrary& models);

/// The cars that `traffic.cars` asks for, spread evenly over the lanes, or as many of them as fit. Their ids are far
/// above any that a level gives out.
std::vector<Entity> fillRoads(const Level& level, const ModelLibrary& models, const LaneGraph& lanes,
                              std::uint64_t seed);

/// A car's paint, by number.
Colour carColour(std::uint64_t number);

}  // namespace grouser
