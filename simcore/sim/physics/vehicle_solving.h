// Runs the wheel solver, either on its own or interleaved with Bullet's contact solver.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "simcore/sim/physics/body.h"
#include "simcore/vehicle/hitch.h"

class btConstraintSolver;

namespace grouser {

/// Two coupled vehicles.
struct HitchJoint {
  Body* tower = nullptr;
  Body* trailer = nullptr;
  Vec3 towPoint{0};  ///< In the tower's frame.
  HitchState* state = nullptr;
};

/// Solves the wheel constraints and updates the vehicles' velocities. Reorders the list. Disjoint lists can be solved
/// in parallel. A vehicle that stands on a moving body, or is coupled, is left to the shared solver.
void solveWheels(std::span<Body*> vehicles);

/// Makes a sequential-impulse solver that also iterates the wheels of those `vehicles` that touch other bodies. So a
/// wheel pushes back on the body under it, and a braked car resists being pushed.
std::unique_ptr<btConstraintSolver> makeSharedSolver(const std::vector<Body*>& vehicles,
                                                     const std::vector<HitchJoint>& joints);

}  // namespace grouser
