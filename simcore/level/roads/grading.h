// Cut and fill: reshapes the terrain to meet the roads.
#pragma once

#include <memory>
#include <vector>

#include "simcore/level/roads/paving.h"

namespace grouser {

/// Returns the terrain with embankments up to the roads and cuttings down to them. Tiles that equal those in `natural`
/// or in `before`, which may be null, are shared with them. `lid` gets the ground over the tunnels' slots.
std::shared_ptr<const Terrain> gradeTerrain(const std::shared_ptr<const Terrain>& natural,
                                            const std::vector<Paving>& pavings, const Terrain* before,
                                            std::vector<Face>* lid = nullptr);

}  // namespace grouser
