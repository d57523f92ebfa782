#pragma once

#include <memory>
#include <vector>

#include "simcore/physics/body.h"

class btConstraintSolver;

// Joins the wheel solver to Bullet.
namespace grouser {

/// Solves a vehicle's wheels and changes its velocity, ahead of Bullet's step. It changes only that vehicle, so many
/// can be solved at once. One that stands on a moving body is only made ready for the shared solver.
void solveWheels(Body& vehicle);

/// Bullet's solver, which also iterates the wheels of those `vehicles` that touch other bodies, in turn with its own
/// contacts. So a wheel pushes back on what it stands on, and a braked car resists a shove.
std::unique_ptr<btConstraintSolver> makeSharedSolver(const std::vector<Body*>& vehicles);

}  // namespace grouser
