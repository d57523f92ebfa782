// Assigns mesh islands to a vehicle's turret and gun, and finds the pivots about which they turn.
#pragma once

#include <optional>

#include "importers/rigging/turret_shapes.h"

namespace grouser {

/// The turret's pivot and the gun's trunnion (its elevation pivot), in the survey's frame.
struct FoundTurret {
  Vec3 pivot{0};
  std::optional<Vec3> trunnion;
  Vec3 aim{0};  ///< The unit vector along the barrel, or zero if there is no gun.
};

/// Adds a cut to the rig where the turret shares an island with the hull.
void cutFusedTurret(const Survey& survey, Rig& rig);

/// Adds a cut to the rig where the gun shares an island with the turret.
void cutFusedGun(const Survey& survey, Rig& rig);

/// Assigns roles to the turret, the gun and their fittings, and hides alternative turrets and guns in the same place.
/// `index` is its place among the vehicle's turrets.
FoundTurret claimTurret(Survey& survey, TurretCandidate dome, int index);

}  // namespace grouser
