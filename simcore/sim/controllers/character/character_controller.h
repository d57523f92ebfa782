// The controller of a walking character: moving, jumping, riding platforms and pushing with the hands.
#pragma once

#include <memory>

#include "simcore/level/character_settings.h"
#include "simcore/sim/controllers/controller.h"
#include "simcore/sim/physics/sweep.h"

namespace grouser {

/// Fills in the automatic height and radius in `settings`, and returns the character's capsule.
Capsule sizeCharacter(CharacterSettings& settings, const Appearance& look);

std::unique_ptr<Controller> makeCharacter(const Spawn& spawn);

}  // namespace grouser
