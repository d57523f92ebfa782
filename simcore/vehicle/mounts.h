// Turrets and guns: how they turn toward a point, and where they then point. Each function takes one angle for each
// mount.
#pragma once

#include <span>

#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

/// Which ways a mount cannot turn, because it or something on it is against an obstacle.
struct MountStop {
  bool positive = false;
  bool negative = false;
};

/// Turns every mount toward `aim`, which is in the vehicle's frame, as far as its limits, its stop and `seconds` at its
/// rate allow.
void aimMounts(std::span<const MountSpec> mounts, std::span<double> angles, std::span<const MountStop> stops,
               const Vec3& aim, double seconds);
/// How a mount has moved from its place with every angle at zero, in the vehicle's frame.
Transform poseOf(std::span<const MountSpec> mounts, std::span<const double> angles, int mount);
/// Stops a mount, and those that carry it, from turning against a contact. `push` is the unit direction in which the
/// obstacle pushes at `point`.
void stopMounts(std::span<const MountSpec> mounts, std::span<const double> angles, std::span<MountStop> stops,
                int mount, const Vec3& point, const Vec3& push);
/// The ray from a mount's muzzle along its barrel, in the vehicle's frame.
Ray barrelOf(std::span<const MountSpec> mounts, std::span<const double> angles, int mount);

}  // namespace grouser
