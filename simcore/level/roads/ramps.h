// Recognises ramps, and makes room in a junction for cars to join, leave or shift lane at speed.
#pragma once

#include <optional>

#include "simcore/level/roads/network.h"

namespace grouser {

/// A one-way road that joins or leaves a through road at a shallow angle. Arms are indices into the junction's.
struct Ramp {
  int arm = 0;
  int beside = 0;  ///< The arm of the through road on which the ramp's cars change lane.
  bool joins = false;
  bool kerbside = false;
  bool hasOwnLane = false;  ///< The through road already has a lane more on that arm.
};

std::optional<Ramp> findRamp(const RoadNetwork& network, const Junction& junction);

/// Lengthens the junction, so that the ramp curves into the lane beside the through road with no need to slow down.
void makeRoomForRamp(RoadNetwork& network, Junction& junction, const Ramp& ramp);
/// Lengthens a junction at which a road goes on with more or fewer lanes, for the same reason.
void makeRoomForLaneShift(RoadNetwork& network, Junction& junction);

/// The length in which a car at `speed` moves `shift` metres sideways in comfort.
double taperLength(double speed, double shift);

}  // namespace grouser
