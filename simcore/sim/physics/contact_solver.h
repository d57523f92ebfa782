// Bullet's sequential-impulse solver, changed so that stacks stand: friction is warm-started too, and a hard stack gets
// more iterations.
#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace grouser {

class Body;

inline constexpr int usualIterations = 10;

/// How hard a contact of two moving bodies is to solve, as a ratio of masses.
double massRatioAt(const btPersistentManifold& manifold);
/// The same for the bodies that a vehicle's wheels stand on.
double massRatioUnder(const Body& vehicle);
/// Enough for a body that carries `massRatio` times its own mass.
int iterationsFor(double massRatio);

/// It needs two friction directions for each contact.
class ContactSolver : public btSequentialImpulseConstraintSolver {
 protected:
  btScalar solveGroupCacheFriendlySetup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
                                        int manifoldCount, btTypedConstraint** constraints, int constraintCount,
                                        const btContactSolverInfo& info, btIDebugDraw* drawer) override;
  btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                btPersistentManifold** manifolds, int manifoldCount, btTypedConstraint** constraints,
                                int constraintCount, const btContactSolverInfo& info, btIDebugDraw* drawer) override;
  btScalar solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int bodyCount,
                                         const btContactSolverInfo& info) override;

 private:
  void setImpulse(btSolverConstraint& row, btScalar impulse);
};

}  // namespace grouser
