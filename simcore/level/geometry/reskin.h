#pragma once

#include <optional>

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// The model with the skins that its rig needs, or nothing if it has them. A skin that is a wheel, the turret or the
/// gun becomes rigid. A track none of whose road wheels has a bone gets one for each, which `chassis` is told of, and
/// new edges where it must bend.
std::optional<Model> reskin(const Model& model, Chassis& chassis);

}  // namespace grouser
