#pragma once

#include <vector>

#include "simcore/core/random.h"
#include "simcore/level/model_library.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// The drivable models that `traffic.cars` draws from.
std::vector<TrafficModel> trafficModels(const Level& level, const ModelLibrary& models);

/// Whether `traffic.cars` or an entry asks for any.
bool wantsTraffic(const Level& level, const RoadNetwork& network);

/// A vehicle of the mix, with the level's driver, and as yet no id, name or place.
Entity makeTrafficCar(const Level& level, const ModelLibrary& models, const std::vector<TrafficModel>& mix,
                      Random& random);
/// Stands a vehicle on a lane.
void placeOnLane(Entity& vehicle, const RoadNetwork& network, LanePlace place);

/// The cars that `traffic.cars` asks for, spread evenly over the lanes, or as many of them as fit. They have no ids.
std::vector<Entity> fillRoads(const Level& level, const ModelLibrary& models, const RoadNetwork& network,
                              Random random);

/// A car's paint, by number.
Colour carColour(std::uint64_t number);

}  // namespace grouser
