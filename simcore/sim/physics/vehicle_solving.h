#pragma once

#include <memory>
#include <span>
#include <vector>

#include "simcore/sim/physics/body.h"

class btConstraintSolver;

// Joins the wheel solver to Bullet.
namespace grouser {

/// Solves the vehicles' wheels and changes their velocities, and leaves the list in another order. It changes only
/// them, so many lists can be solved at once. One that stands on a moving body is left to the shared solver.
void solveWheels(std::span<Body*> vehicles);

/// Bullet's solver, which also iterates the wheels of those `vehicles` that touch other bodies, in turn with its own
/// contacts. So a wheel pushes back on what it stands on, and a braked car resists a shove.
std::unique_ptr<btConstraintSolver> makeSharedSolver(const std::vector<Body*>& vehicles);

}  // namespace grouser
