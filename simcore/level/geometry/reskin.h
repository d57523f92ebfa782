// Adjusts a vehicle's skinning so that its wheels and turret move rigidly and its tracks bend with the road wheels.
#pragma once

#include <optional>

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// Returns the adjusted model, or nothing if no change is needed. A skinned wheel, turret or gun becomes a rigid mesh.
/// A track without bones gets one for each road wheel, recorded in `chassis`, and new edges where it must bend.
std::optional<Model> reskin(const Model& model, Chassis& chassis);

}  // namespace grouser
