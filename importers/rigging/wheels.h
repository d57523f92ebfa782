#pragma once

#include "importers/rigging/survey.h"

namespace grouser {

/// Of the stations that carry no weight, keeps the sprockets, idlers and return rollers: those that a belt round the
/// wheels would lie on.
void chooseUpperWheels(Survey& survey);

/// Whether raised wheels stand beyond both ends of the road wheels, as they do only in a track.
bool hasRaisedEnds(const Survey& survey);

/// Gives each station what turns with it: its discs, what is centred on its hub, and what repeats round it.
void claimWheelParts(Survey& survey);

/// Adds a cut for each station that is a part of a larger island.
void cutFusedWheels(const Survey& survey, Rig& rig);

}  // namespace grouser
