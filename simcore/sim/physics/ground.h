#pragma once

#include <array>

#include "simcore/sim/physics/body.h"

namespace grouser {

struct Ground {
  Land land;
  std::array<Surface, 256> surfaces;  ///< For the terrain's materials.
  LayerFilter filter;
  Surface paved;
};

}  // namespace grouser
