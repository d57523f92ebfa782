#pragma once

#include <optional>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Gives the track's role to what runs under each side's road wheels, and to the rest of its belt. Returns whether both
/// sides have a belt, even one that is a part of a larger island.
bool findTracks(Survey& survey);

/// Adds a cut for each belt that is a part of a larger island.
void cutFusedTracks(Survey& survey, Rig& rig);

/// The islands of one link, where the belt is modelled link by link.
struct ModelledLink {
  std::vector<int> islands;
  double pitch = 0;
};
std::optional<ModelledLink> findLink(const Survey& survey);

/// Whether the belt has cleats of its own, which would be seen to stand still.
bool hasCleats(const Survey& survey);

}  // namespace grouser
