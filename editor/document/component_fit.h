// Which components it makes sense to add to an entity.
#pragma once

#include "simcore/level/level.h"

namespace grouser {

/// Whether the component with this key would do anything on the entity, and clashes with none that it has.
bool canTake(const Level& level, const Entity& entity, const std::string& key);

}  // namespace grouser
