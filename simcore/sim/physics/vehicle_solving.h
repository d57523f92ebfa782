// Runs the wheel solver, either on its own or interleaved with Bullet's contact solver.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "simcore/sim/physics/body.h"

class btConstraintSolver;

namespace grouser {

/// Solves the wheel constraints and updates the vehicles' velocities. Reorders the list. Disjoint lists can be solved
/// in parallel. A vehicle that stands on a moving body is left to the shared solver.
void solveWheels(std::span<Body*> vehicles);

/// Makes a sequential-impulse solver that also iterates the wheels of those `vehicles` that touch other bodies. So a
/// wheel pushes back on the body under it, and a braked car resists being pushed.
std::unique_ptr<btConstraintSolver> makeSharedSolver(const std::vector<Body*>& vehicles);

}  // namespace grouser
