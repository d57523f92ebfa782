#pragma once

#include <vector>

#include "simcore/level/geometry/pavement.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// A piece of a paved area's edge. The outside is to its left.
struct Rim {
  Vec3 from{0};
  Vec3 to{0};
  bool aloft = false;
};

/// The asphalt of one stretch or junction.
struct Paving {
  std::vector<Face> grounded;
  std::vector<Face> aloft;  ///< A bridge's deck, which the terrain does not rise to.
  std::vector<Rim> rims;
  std::vector<double> rows;  ///< Along a stretch: where its faces meet.
  std::vector<Bearing> piers;
  std::vector<Face> structure;  ///< A bridge's underside, parapets and piers, which are solid.
};

Paving pave(const RoadNetwork& network, const Stretch& stretch, const Terrain& terrain);
Paving pave(const RoadNetwork& network, const Junction& junction, const Terrain& terrain);

/// Builds what holds up the parts that are aloft. Rims and piers that would be on another road are left out.
void addStructure(Paving& paving, const Land& land);

/// From a roundabout's lane to the edge of its asphalt, and to its island, in metres.
inline constexpr double ringVerge = 3.2;

}  // namespace grouser
