// Runs the wheel solver, either on its own or interleaved with Bullet's contact solver.
#pragma once

#include <span>
#include <vector>

#include "simcore/sim/physics/body.h"
#include "simcore/vehicle/hitch.h"

class btPersistentManifold;
struct btContactSolverInfo;

namespace grouser {

/// Two coupled vehicles.
struct HitchJoint {
  Body* tower = nullptr;
  Body* trailer = nullptr;
  Vec3 towPoint{0};  ///< In the tower's frame.
  HitchState* state = nullptr;
};

/// Solves the wheel constraints and updates the vehicles' velocities. Reorders the list. Disjoint lists can be solved
/// in parallel. A vehicle that stands on a moving body, or is coupled, is left to `solveTogether`.
void solveWheels(std::span<Body*> vehicles);

/// Some whole islands of Bullet's world.
struct SolverInput {
  std::vector<btCollisionObject*> bodies;
  std::vector<btPersistentManifold*> manifolds;
  std::vector<HitchJoint> joints;
  int iterations = 0;

  void reset(int wanted) {
    bodies.clear();
    manifolds.clear();
    joints.clear();
    iterations = wanted;
  }
};

/// Solves Bullet's contacts by sequential impulses, in turn with the hitches and with the wheels of the vehicles that
/// touch other bodies. So a wheel pushes back on the body under it, and a braked car resists being pushed.
void solveTogether(SolverInput& input, const btContactSolverInfo& info);

}  // namespace grouser
