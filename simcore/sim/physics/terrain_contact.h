// Narrowphase collision between a convex body and the terrain or pavement.
#pragma once

#include "simcore/sim/physics/body.h"

class btCollisionAlgorithm;
class btDispatcher;

namespace grouser {

/// Makes a collision algorithm that clips the body's edges to each ground triangle under it. Bullet's default, a GJK
/// query per triangle, costs several times as much. The dispatcher frees the result.
btCollisionAlgorithm* makeTerrainContact(btDispatcher& dispatcher, const Body& convex, const Body& terrain);

}  // namespace grouser
