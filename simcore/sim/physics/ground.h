// The terrain and pavement as the physics sees them: geometry, surface properties and collision filter.
#pragma once

#include <array>

#include "simcore/sim/physics/body.h"

namespace grouser {

struct Ground {
  Land land;
  std::array<Surface, 256> surfaces;  ///< Indexed by terrain material.
  LayerFilter filter;
  Surface paved;
};

}  // namespace grouser
