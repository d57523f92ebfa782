// Tunnels. The terrain is a heightfield, and can have no cave. So a tunnel is a slot that is cut down to the road, with
// a concrete tube in it, and with a lid over it that has the shape of the ground which was there.
#pragma once

#include "simcore/level/roads/paving.h"

namespace grouser {

/// From the road to the ceiling, and to the top of the tube, in metres.
inline constexpr double tunnelHeadroom = 4.6, tunnelHeight = 4.9;

bool hasTunnel(const Road& road);
bool isDeepEnough(const Terrain& natural, const Vec3& point);
/// Marks the faces and the rims that lie deep enough for a roof.
void markCovered(Paving& paving, const Terrain& natural);
/// Builds the ceiling, the walls and the portals over what is marked.
void addTunnel(Paving& paving, const Land& land);

}  // namespace grouser
