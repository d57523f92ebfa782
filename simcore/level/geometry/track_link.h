// Models of one track link. A link is one unit wide, lies flat with its outer face down at y = 0, and is centred on X
// and Z.
#pragma once

#include <memory>
#include <string>

#include "simcore/level/geometry/rigged_model.h"

namespace grouser {

/// Steel plate, rubber pads, pins and a guide horn: one unit long from pin to pin, and one thick without the horn.
const std::shared_ptr<const RiggedModel>& builtInLink();

/// The meshes of the node with that name or path, or of the whole model for an empty name, made into a link. Null if
/// there are none.
std::shared_ptr<const RiggedModel> linkFrom(const RiggedModel& source, const std::string& node);

}  // namespace grouser
