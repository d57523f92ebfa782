// A vehicle of the traffic with the trailers that it tows, measured so that they can be put on a lane together.
#pragma once

#include <vector>

#include "simcore/level/model_library.h"
#include "simcore/level/roads/network.h"
#include "simcore/level/vehicle_settings.h"
#include "simcore/sim/footprints.h"

namespace grouser {

/// Most trains are one vehicle.
class RoadTrain {
 public:
  /// `vehicles` are listed from the front. They have no parents, and their models can be driven.
  RoadTrain(std::vector<Entity> vehicles, const Level& level, const ModelLibrary& models);

  const std::vector<Entity>& vehicles() const { return vehicles_; }
  const Entity& leader() const { return vehicles_.front(); }
  /// Of the whole train when it is straight, in the leader's frame.
  const Box& bounds() const { return bounds_; }

  /// Where each vehicle would stand with the leader's origin at `place`.
  std::vector<Footprint> footprintsAt(const RoadNetwork& network, LanePlace place) const;
  void placeAt(const RoadNetwork& network, LanePlace place);
  /// Lets `name` give each vehicle its id, and hitches each to the one before.
  template <class Name>
  void identify(Name&& name) {
    for (std::size_t i = 0; i < vehicles_.size(); ++i) {
      name(vehicles_[i]);
      if (i > 0) editHitch(vehicles_[i]).towedBy = vehicles_[i - 1].id;
    }
  }

 private:
  struct Unit {
    Box bounds;
    double ahead = 0;  ///< From the leader's origin to its own, so negative for a trailer.
  };

  std::vector<Entity> vehicles_;
  std::vector<Unit> units_;
  Box bounds_;
};

/// The pose of a vehicle on a lane, aligned with the lane's heading, grade and banking.
Transform poseOnLane(const RoadNetwork& network, LanePlace place);

}  // namespace grouser
