// Generates traffic vehicles, and distributes them over the lanes at the start of a run.
#pragma once

#include <vector>

#include "simcore/core/random.h"
#include "simcore/sim/road_train.h"

namespace grouser {

/// The drivable models that `traffic.cars` draws from.
std::vector<TrafficModel> trafficModels(const Level& level, const ModelLibrary& models);
/// Whether an asset can be a `TrafficModel::trailer`.
bool canBeTowed(const Level& level, const ModelLibrary& models, Id asset);

/// Whether the level asks for traffic, through `traffic.cars` or a road entry's hourly rate.
bool wantsTraffic(const Level& level, const RoadNetwork& network);

/// Picks a vehicle from `mix` by weight, with its trailer and a variant of the level's traffic driver. The caller sets
/// their ids, names and poses.
RoadTrain makeTrafficTrain(const Level& level, const ModelLibrary& models, const std::vector<TrafficModel>& mix,
                           Random& random);
/// The same, without the trailer.
Entity makeTrafficCar(const Level& level, const ModelLibrary& models, const std::vector<TrafficModel>& mix,
                      Random& random);
/// Poses a vehicle on a lane, aligned with the lane's heading, grade and banking.
void placeOnLane(Entity& vehicle, const RoadNetwork& network, LanePlace place);

/// The cars that `traffic.cars` asks for, spread evenly over the lanes, or as many of them as fit. They have no ids.
std::vector<RoadTrain> fillRoads(const Level& level, const ModelLibrary& models, const RoadNetwork& network,
                                 Random random);

/// A paint colour from a fixed palette. `number` wraps round.
Colour carColour(std::uint64_t number);

}  // namespace grouser
