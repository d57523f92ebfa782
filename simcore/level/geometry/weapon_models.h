#pragma once

#include <memory>

#include "simcore/level/geometry/rigged_model.h"

namespace grouser {

/// A tube on a post, with its mouth at a launcher's usual muzzle.
const std::shared_ptr<const RiggedModel>& launcherModel();
/// About the origin, pointing along +Z.
const std::shared_ptr<const RiggedModel>& missileModel();
/// Balls of radius 1.
const std::shared_ptr<const RiggedModel>& smokeModel();
const std::shared_ptr<const RiggedModel>& flameModel();
const std::shared_ptr<const RiggedModel>& dustModel();

}  // namespace grouser
