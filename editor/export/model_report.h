// Describes a model and its rig as JSON or text, for `grouser inspect`.
#pragma once

#include <string>

#include "simcore/level/fields/json.h"
#include "simcore/level/geometry/rigged_model.h"

namespace grouser {

/// What `grouser inspect --json` prints. Lengths are in the imported frame.
Json modelReport(const RiggedModel& rigged, const Rig& rig);
/// The report as readable text, with the node tree.
std::string modelReportText(const RiggedModel& rigged, const Rig& rig);

/// What a node does, in words: "left road wheel 3", "bone of right road wheel 1", or nothing.
std::string roleText(const Model& model, const Chassis& chassis, int node);

}  // namespace grouser
