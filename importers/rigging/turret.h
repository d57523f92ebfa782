#pragma once

#include <optional>

#include "importers/rigging/survey.h"

namespace grouser {

/// In the survey's frame.
struct FoundTurret {
  Vec3 pivot{0};
  std::optional<Vec3> trunnion;
  Vec3 aim{0};  ///< Along the gun, or zero without one.
  bool named = false;
};

/// Adds a cut to the rig where the turret shares an island with the hull.
void cutFusedTurret(const Survey& survey, Rig& rig);

/// The same for a gun that shares an island with the turret.
void cutFusedGun(const Survey& survey, Rig& rig);

/// Gives their roles to the turret, the gun and what rides on them, and hides other turrets and guns in their place.
std::optional<FoundTurret> claimTurret(Survey& survey);

}  // namespace grouser
