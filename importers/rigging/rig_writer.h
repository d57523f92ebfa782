// Turns a finished Survey, which gives each mesh island a role, into a Rig, which names nodes and pieces of nodes.
#pragma once

#include <string>
#include <vector>

#include "importers/rigging/survey.h"

namespace grouser {

/// The role of the islands of a trailer that is in the same model.
inline constexpr NodeRole towedRole{Role::Hidden, 1};

/// Writes the survey's roles and wheel stations into the rig. A node whose islands share one role is bound whole, and
/// any other is divided into RigPieces. With `reversed`, the survey's +X is the vehicle's right.
/// `link` is the islands of one track link. Returns the path of the node or piece that holds them.
std::string writeRoles(const Survey& survey, Rig& rig, bool reversed, const std::vector<int>& link);

}  // namespace grouser
