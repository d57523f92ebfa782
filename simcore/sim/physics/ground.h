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
  std::vector<std::pair<std::shared_ptr<const Pavement>, Surface>> unsealed;  ///< The gravel and the dirt roads.
  double leastGrip = 0;                                                       ///< No terrain has less.

  /// The surface of the road at or just under a point.
  const Surface& roadSurfaceAt(const Vec3& point) const {
    const auto isUnder = [&](const auto& road) { return road.first->heightAt(point, 3, 0.5).has_value(); };
    const auto found = std::ranges::find_if(unsealed, isUnder);
    return found == unsealed.end() ? paved : found->second;
  }
};

}  // namespace grouser
