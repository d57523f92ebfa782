// Debug drawing of colliders, contacts, forces and centres of mass.
#pragma once

#include "simcore/sim/simulation.h"
#include "simcore/view/scene.h"

namespace grouser {

struct PhysicsOverlay {
  bool colliders = false;
  bool contacts = false;
  bool forces = false;
  bool centres = false;
  Vec3 around{0};  ///< Only bodies near this point are shown.

  bool any() const { return colliders || contacts || forces || centres; }
  bool operator==(const PhysicsOverlay&) const = default;
};

/// Adds the overlay's lines. A force of a quarter of the body's weight is drawn one metre long.
void addPhysicsOverlay(Lines& lines, const Simulation& simulation, const PhysicsOverlay& overlay);

}  // namespace grouser
