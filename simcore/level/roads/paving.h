// Builds the triangles of road surfaces and bridges.
#pragma once

#include <vector>

#include "simcore/level/geometry/pavement.h"
#include "simcore/level/roads/network.h"

namespace grouser {

/// One segment of a paved area's boundary. The outside is to its left.
struct Rim {
  Vec3 from{0};
  Vec3 to{0};
  bool aloft = false;
  bool isCovered = false;  ///< It is in a tunnel.
};

/// The post of the sign or the signal for one arm of a junction. Cars come toward it along its +Z.
struct SignPost {
  int arm = 0;
  Transform place;
};

/// The asphalt of one stretch or junction, and what stands on it or beside it.
struct Paving {
  std::vector<Face> grounded;
  std::vector<Face> aloft;  ///< A bridge's deck, which the terrain does not rise to.
  std::vector<Rim> rims;
  std::vector<double> rows;  ///< For a stretch: the distances along it at which its faces meet.
  std::vector<DirectedPoint> piers;
  /// Solid concrete: a bridge's underside, parapets and piers, and an island's apron and kerb.
  std::vector<Face> structure;
  std::vector<Face> lawn;  ///< The top of an island, which is solid too.
  std::vector<SignPost> posts;
  RoadMaterial material = RoadMaterial::Asphalt;
  double footway = 0;           ///< The width of its kerbed pavement, which is a part of `structure`.
  std::vector<bool> isCovered;  ///< Whether each of `grounded` is in a tunnel. It is empty if none is.
  std::vector<Face> lining;     ///< A tunnel's walls and portals. They are only seen, since the ground is just behind.
};

Paving pave(const RoadNetwork& network, const Stretch& stretch, const Terrain& terrain);
Paving pave(const RoadNetwork& network, const Junction& junction, const Terrain& terrain);

/// Builds the deck, parapets and piers of bridges. Rims and piers that would stand on another road are left out.
void addStructure(Paving& paving, const Land& land);
/// Adds the top and the sides of a prism. `top` runs anticlockwise, seen from above.
void addSlab(std::vector<Face>& faces, const std::array<Vec3, 4>& top, const Vec3& drop);

/// From a roundabout's lane to the edge of its asphalt, and to its island, in metres.
inline constexpr double ringVerge = 3.2;

}  // namespace grouser
