// Built-in models for launchers, missiles, smoke, flame and dust.
#pragma once

#include <memory>

#include "simcore/level/geometry/rigged_model.h"

namespace grouser {

/// A tube on a post, with its mouth at the default LauncherSettings::muzzle.
const std::shared_ptr<const RiggedModel>& launcherModel();
/// A missile centred on the origin, pointing along +Z.
const std::shared_ptr<const RiggedModel>& missileModel();
/// Smoke, flame and dust puffs are spheres of radius 1.
const std::shared_ptr<const RiggedModel>& smokeModel();
const std::shared_ptr<const RiggedModel>& flameModel();
const std::shared_ptr<const RiggedModel>& flashModel();
const std::shared_ptr<const RiggedModel>& tracerModel();
const std::shared_ptr<const RiggedModel>& lampGlowModel();
const std::shared_ptr<const RiggedModel>& dustModel();

}  // namespace grouser
