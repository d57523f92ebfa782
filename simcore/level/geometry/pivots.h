// Finds the points that a turret and a gun rotate about.
#pragma once

#include <optional>
#include <span>

#include "simcore/level/geometry/chassis.h"

namespace grouser {

/// Finds the pivot of the turret or gun made of `points`, in a frame with +Z forward. The estimate is the centre of the
/// turret ring, or a point on the gun's axis near the breech. A node origin close to that estimate is preferred to it.
std::optional<Vec3> measurePivot(Role role, std::span<const Vec3> points, const Model& model, const Parts& parts,
                                 const Mat4& fromModel);

}  // namespace grouser
