// Turrets and guns: how they turn toward a point, and where they then point. Each function takes one angle for each
// mount.
#pragma once

#include <span>

#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// Turns every mount toward `aim`, which is in the vehicle's frame, as far as its limits and `seconds` at its rate
/// allow.
void aimMounts(std::span<const MountSpec> mounts, std::span<double> angles, const Vec3& aim, double seconds);

/// The ray from a mount's muzzle along its barrel, in the vehicle's frame.
Ray barrelOf(std::span<const MountSpec> mounts, std::span<const double> angles, int mount);

}  // namespace grouser
