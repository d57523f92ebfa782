#pragma once

#include <string>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// Writes the survey's roles and stations into the rig: by node where all of a node agrees, and else by pieces that it
/// adds. With `reversed`, the survey's +X is the vehicle's right. Returns the path of the node or the piece that holds
/// `link`, which are islands of a track.
std::string writeRoles(const Survey& survey, Rig& rig, bool reversed, const std::vector<int>& link);

}  // namespace grouser
