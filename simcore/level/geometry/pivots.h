#pragma once

#include <optional>
#include <span>

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// Of the turret or the gun that `points` make up, in a frame with +Z forward: the first of its nodes' origins that is
/// believable. Else the middle of the turret's ring, or a point on the gun's axis near its breech.
std::optional<Vec3> measurePivot(Role role, std::span<const Vec3> points, const Model& model, const Parts& parts,
                                 const Mat4& fromModel);

}  // namespace grouser
