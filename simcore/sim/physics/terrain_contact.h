#pragma once

#include "simcore/sim/physics/body.h"

class btCollisionAlgorithm;
class btDispatcher;

namespace grouser {

/// Finds where a convex body meets the terrain and the roads, by clipping its edges to each triangle under it. Bullet's
/// own way, a search for the nearest points of each pair, costs several times as much. The dispatcher frees it.
btCollisionAlgorithm* makeTerrainContact(btDispatcher& dispatcher, const Body& convex, const Body& terrain);

}  // namespace grouser
