// Finds a vehicle's tracks, and whether they are modelled as a continuous band or link by link.
#pragma once

#include <optional>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Gives the role Track to the islands that run under each side's road wheels, and to the rest of that belt. Returns
/// whether both sides have a belt, even one that is part of a larger island.
bool findTracks(Survey& survey);

/// Adds a cut for each belt that is a part of a larger island.
void cutFusedTracks(Survey& survey, Rig& rig);

/// The islands of one link, where the belt is modelled link by link.
struct ModelledLink {
  std::vector<int> islands;
  double pitch = 0;
};
std::optional<ModelledLink> findLink(const Survey& survey);

/// Whether the belt has modelled cleats (grousers), which would visibly stand still while its texture scrolls.
bool hasCleats(const Survey& survey);

}  // namespace grouser
