#include "simcore/sim/physics/contact_solver.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "simcore/sim/physics/body.h"

namespace grouser {
namespace {

btManifoldPoint& pointOf(const btSolverConstraint& contact) {
  return *static_cast<btManifoldPoint*>(contact.m_originalContactPoint);
}

/// Bullet's friction directions follow the slip, and so change in every step. A contact keeps its friction impulse in
/// these two, which depend only on its normal.
std::array<btVector3, 2> tangentsOf(const btManifoldPoint& point) {
  std::array<btVector3, 2> tangents;
  btPlaneSpace1(point.m_normalWorldOnB, tangents[0], tangents[1]);
  return tangents;
}

/// Takes a contact that is all but closed as closed. Otherwise it would be asked to close its gap within the step, and
/// in a tall stack, which the iterations answer late, that feeds a growing sway.
void closeSmallGaps(btPersistentManifold& manifold) {
  const double smallGap = 0.05 * manifold.getContactBreakingThreshold();
  for (int i = 0; i < manifold.getNumContacts(); ++i) {
    btManifoldPoint& point = manifold.getContactPoint(i);
    if (point.m_distance1 > 0 && point.m_distance1 < smallGap) point.m_distance1 = 0;
  }
}

}  // namespace

// In a stack of n equal bodies, the lowest carries n − 1 of them, and an error takes about n² iterations to cross it.
double massRatioAt(const btPersistentManifold& manifold) {
  const Body& a = Body::of(manifold.getBody0());
  const Body& b = Body::of(manifold.getBody1());
  if (manifold.getNumContacts() == 0 || !a.moves() || !b.moves()) return 1;
  // A light body that is only pushed aside carries no weight.
  const double rise = manifold.getContactPoint(0).m_normalWorldOnB.y();
  if (std::abs(rise) < 0.5) return 1;
  const double upper = (rise > 0 ? a : b).setup().mass;
  const double lower = (rise > 0 ? b : a).setup().mass;
  double impulse = 0;
  for (int i = 0; i < manifold.getNumContacts(); ++i) impulse += manifold.getContactPoint(i).getAppliedImpulse();
  const double stacked = impulse / (upper * gravity * stepSeconds);
  return upper / lower * std::max(stacked * stacked, 1.0);
}

double massRatioUnder(const Body& vehicle) {
  const double perWheel = vehicle.setup().mass / static_cast<double>(vehicle.gear()->wheels.size());
  double ratio = 1;
  for (const GroundBody& under : vehicle.gear()->groundBodies)
    ratio = std::max(ratio, perWheel * Body::of(under).bullet().getInvMass());
  return ratio;
}

int iterationsFor(double massRatio) {
  constexpr double mostIterations = 100;
  return static_cast<int>(std::min(usualIterations * std::sqrt(massRatio), mostIterations));
}

void ContactSolver::setImpulse(btSolverConstraint& row, btScalar impulse) {
  const btScalar change = impulse - row.m_appliedImpulse;
  btSolverBody& a = m_tmpSolverBodyPool[row.m_solverBodyIdA];
  btSolverBody& b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
  a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
  b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
  row.m_appliedImpulse = impulse;
}

btScalar ContactSolver::solveGroupCacheFriendlySetup(btCollisionObject** bodies, int bodyCount,
                                                     btPersistentManifold** manifolds, int manifoldCount,
                                                     btTypedConstraint** constraints, int constraintCount,
                                                     const btContactSolverInfo& info, btIDebugDraw* drawer) {
  assert(info.m_solverMode & SOLVER_USE_2_FRICTION_DIRECTIONS);
  for (btPersistentManifold* manifold : std::span(manifolds, manifoldCount)) closeSmallGaps(*manifold);
  const btScalar result = btSequentialImpulseConstraintSolver::solveGroupCacheFriendlySetup(
      bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer);
  for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); ++i) {
    const btSolverConstraint& contact = m_tmpSolverContactConstraintPool[i];
    const btManifoldPoint& point = pointOf(contact);
    const auto [first, second] = tangentsOf(point);
    const btVector3 friction = first * point.m_appliedImpulseLateral1 + second * point.m_appliedImpulseLateral2;
    for (const int direction : {0, 1}) {
      btSolverConstraint& row = m_tmpSolverContactFrictionConstraintPool[contact.m_frictionIndex + direction];
      setImpulse(row, friction.dot(direction == 0 ? point.m_lateralFrictionDir1 : point.m_lateralFrictionDir2));
    }
  }
  return result;
}

btScalar ContactSolver::solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                             btPersistentManifold** manifolds, int manifoldCount,
                                             btTypedConstraint** constraints, int constraintCount,
                                             const btContactSolverInfo& info, btIDebugDraw* drawer) {
  // Bullet solves its contacts only in the first `m_numIterations`.
  const btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
      std::min(iteration, info.m_numIterations - 1), bodies, bodyCount, manifolds, manifoldCount, constraints,
      constraintCount, info, drawer);
  // It passes over the friction of a contact that has no load, which would keep its warm start.
  for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); ++i) {
    btSolverConstraint& row = m_tmpSolverContactFrictionConstraintPool[i];
    if (row.m_appliedImpulse != 0 && m_tmpSolverContactConstraintPool[row.m_frictionIndex].m_appliedImpulse <= 0)
      setImpulse(row, 0);
  }
  return residual;
}

btScalar ContactSolver::solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int bodyCount,
                                                      const btContactSolverInfo& info) {
  // Bullet copies these rows' impulses to the contacts, so they are turned into the lasting directions first.
  for (int i = 0; i < m_tmpSolverContactConstraintPool.size(); ++i) {
    const btSolverConstraint& contact = m_tmpSolverContactConstraintPool[i];
    const btManifoldPoint& point = pointOf(contact);
    btScalar& first = m_tmpSolverContactFrictionConstraintPool[contact.m_frictionIndex].m_appliedImpulse;
    btScalar& second = m_tmpSolverContactFrictionConstraintPool[contact.m_frictionIndex + 1].m_appliedImpulse;
    const btVector3 friction = point.m_lateralFrictionDir1 * first + point.m_lateralFrictionDir2 * second;
    const std::array tangents = tangentsOf(point);
    first = friction.dot(tangents[0]);
    second = friction.dot(tangents[1]);
  }
  return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, bodyCount, info);
}

}  // namespace grouser
