// Completes the wheel stations of a stance: picks the upper wheels, and assigns each wheel its mesh islands.
#pragma once

#include "importers/rigging/survey.h"

namespace grouser {

/// Of the wheel stations that carry no weight, keeps only the sprockets, idlers and return rollers: those that a track
/// around the wheels would touch.
void chooseUpperWheels(Survey& survey);

/// Whether raised wheels stand beyond the road wheels, as only a track's sprocket and idler do. With four or more road
/// wheels a side, one raised end is enough.
bool hasRaisedEnds(const Survey& survey);

/// Assigns to each wheel station the islands that turn with it: its discs, parts centred on its hub, and parts that
/// repeat around the hub.
void claimWheelParts(Survey& survey);

/// Adds a cut for each wheel station that is part of a larger island.
void cutFusedWheels(const Survey& survey, Rig& rig);

}  // namespace grouser
