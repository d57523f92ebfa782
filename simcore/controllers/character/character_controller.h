#pragma once

#include <memory>

#include "simcore/controllers/controller.h"
#include "simcore/level/character_settings.h"
#include "simcore/physics/sweep.h"

namespace grouser {

/// Fills in the automatic fields.
Capsule sizeCharacter(CharacterSettings& settings, const Appearance& look);

std::unique_ptr<Controller> makeCharacter(const Spawn& spawn);

}  // namespace grouser
