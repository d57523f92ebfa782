// Which lane a driver wants: for its route, to pass a blockage, or to overtake.
#pragma once

#include "simcore/sim/controllers/traffic/manoeuvres.h"

namespace grouser {

/// Why a driver wants to change lane, from the least to the most pressing.
enum class LaneMotive {
  None,
  Speed,      ///< To overtake, or to keep to the near side.
  Foresight,  ///< For a turn after the next, before which there is little room.
  Turn,       ///< Its lane does not allow its next turn. If it finds no gap, it takes another.
  Merge       ///< Its lane ends or is blocked, so it waits until it is let in.
};

struct LaneChoice {
  LaneMotive motive = LaneMotive::None;
  int lane = 0;            ///< A neighbour of its own lane.
  double room = infinity;  ///< The metres in which the change must be complete.
};

/// The driver must be on a way with several lanes. This also updates its `openLane`.
LaneChoice chooseLane(Driver& driver, const Surroundings& around);

/// The distance along a neighbouring lane that is abreast of the driver's guide point.
double distanceAbreast(const Driver& driver, const RoadNetwork& network, int lane);
/// What the driver's sensor would find within `reach` if it drove in another lane of its way.
Obstacle lookAlong(const Driver& driver, const Surroundings& around, int lane, double reach);

}  // namespace grouser
