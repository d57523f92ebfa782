// The convex solids with which a host collides a vehicle. Wheels have none: they meet the ground in the wheel solver.
#pragma once

#include <vector>

#include "simcore/vehicle/vehicle_spec.h"

namespace grouser {

struct Solid {
  std::vector<Vec3> points;  ///< The solid is their convex hull, with every mount at an angle of zero.
  int mount = -1;            ///< The mount that carries it, or -1.
};

/// The hull, then the tracks, then the mounts that collide.
std::vector<Solid> solidsOf(const VehicleSpec& vehicle);

}  // namespace grouser
