#pragma once

#include "simcore/sim/simulation.h"
#include "simcore/view/scene.h"

namespace grouser {

struct PhysicsOverlay {
  bool colliders = false;
  bool contacts = false;
  bool forces = false;
  bool centres = false;
  Vec3 around{0};  ///< Only what is near this is shown.

  bool any() const { return colliders || contacts || forces || centres; }
  bool operator==(const PhysicsOverlay&) const = default;
};

/// Forces are drawn a metre long for a quarter of the body's weight.
void addPhysicsOverlay(Lines& lines, const Simulation& simulation, const PhysicsOverlay& overlay);

}  // namespace grouser
