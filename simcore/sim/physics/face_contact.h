// Narrowphase collision of a convex body on flat faces: the terrain, the pavement, or another box.
#pragma once

#include "simcore/sim/physics/body.h"

class btCollisionAlgorithm;
class btDispatcher;

namespace grouser {

/// Makes a collision algorithm that clips the body's edges to each ground triangle under it. Bullet's default, a GJK
/// query per triangle, costs several times as much. The dispatcher frees the result.
btCollisionAlgorithm* makeTerrainContact(btDispatcher& dispatcher, const Body& convex, const Body& terrain);
/// The same for two boxes. Bullet's default finds contacts only once they overlap, and picks other ones in each step,
/// so a stack never comes to rest.
btCollisionAlgorithm* makeBoxContact(btDispatcher& dispatcher, const Body& first, const Body& second);

}  // namespace grouser
