// Bullet's sequential-impulse solver, changed so that stacks stand: friction is warm-started too, and a hard stack gets
// more iterations.
#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

namespace grouser {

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

  /// Has this step iterate enough for a body that carries `ratio` times its own mass. Call it after the setup.
  void allowForMassRatio(double ratio, const btContactSolverInfo& info);

 private:
  void setImpulse(btSolverConstraint& row, btScalar impulse);
};

}  // namespace grouser
