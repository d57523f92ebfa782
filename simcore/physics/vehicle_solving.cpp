#include "simcore/physics/vehicle_solving.h"

#include <btBulletDynamicsCommon.h>

#include "simcore/frame/input.h"
#include "simcore/physics/bullet_math.h"

namespace grouser {
namespace {

constexpr auto stepFloat = static_cast<float>(stepSeconds);
constexpr int wheelIterations = 4;

class SharedSolver : public btSequentialImpulseConstraintSolver {
 public:
  explicit SharedSolver(const std::vector<Body*>& vehicles) : vehicles_(vehicles) {}

 protected:
  btScalar solveGroupCacheFriendlySetup(btCollisionObject** bodies, int bodyCount, btPersistentManifold** manifolds,
                                        int manifoldCount, btTypedConstraint** constraints, int constraintCount,
                                        const btContactSolverInfo& info, btIDebugDraw* drawer) override {
    const btScalar result = btSequentialImpulseConstraintSolver::solveGroupCacheFriendlySetup(
        bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer);
    shared_.clear();
    for (int i = 0; i < manifoldCount; ++i) {
      if (manifolds[i]->getNumContacts() == 0) continue;
      share(Body::of(manifolds[i]->getBody0()));
      share(Body::of(manifolds[i]->getBody1()));
    }
    for (Body* vehicle : vehicles_) {
      const std::vector<Support>& supports = vehicle->gear()->solver.supports;
      if (supports.empty()) continue;
      share(*vehicle);
      for (const Support& support : supports) share(*support.body);
      inTurn(*vehicle, &WheelSolver::warmStart);
    }
    std::sort(shared_.begin(), shared_.end(), [](Body* a, Body* b) { return a->setup().id < b->setup().id; });
    shared_.erase(std::unique(shared_.begin(), shared_.end()), shared_.end());
    return result;
  }

  btScalar solveSingleIteration(int iteration, btCollisionObject** bodies, int bodyCount,
                                btPersistentManifold** manifolds, int manifoldCount, btTypedConstraint** constraints,
                                int constraintCount, const btContactSolverInfo& info, btIDebugDraw* drawer) override {
    for (Body* vehicle : shared_) inTurn(*vehicle, &WheelSolver::iterate);
    const btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        iteration, bodies, bodyCount, manifolds, manifoldCount, constraints, constraintCount, info, drawer);
    return shared_.empty() ? residual : residual + 1;  // Bullet stops early when its own rows have settled.
  }

 private:
  void share(Body& body) {
    if (body.gear()) shared_.push_back(&body);
  }

  btSolverBody& solverBody(const Body& body) {
    return m_tmpSolverBodyPool[getOrInitSolverBody(body.bullet(), stepSeconds)];
  }

  Velocity read(const Body& body, const Mat3& axes) {
    const btSolverBody& held = solverBody(body);
    return {
        Vec3f(fromBullet(held.m_linearVelocity + held.m_externalForceImpulse + held.m_deltaLinearVelocity) * axes),
        Vec3f(fromBullet(held.m_angularVelocity + held.m_externalTorqueImpulse + held.m_deltaAngularVelocity) * axes)};
  }

  void write(const Body& body, const Mat3& axes, const Velocity& now) {
    const Velocity before = read(body, axes);
    btSolverBody& held = solverBody(body);
    held.m_deltaLinearVelocity += toBullet(axes * Vec3(now.linear - before.linear));
    held.m_deltaAngularVelocity += toBullet(axes * Vec3(now.angular - before.angular));
  }

  void inTurn(Body& vehicle, void (WheelSolver::*work)(float)) {
    WheelSolver& wheels = vehicle.gear()->solver;
    const Mat3 axes = vehicle.axes();
    wheels.velocity = read(vehicle, axes);
    for (Support& support : wheels.supports) support.velocity = read(*support.body, axes);
    (wheels.*work)(stepFloat);
    write(vehicle, axes, wheels.velocity);
    for (const Support& support : wheels.supports) write(*support.body, axes, support.velocity);
  }

  const std::vector<Body*>& vehicles_;
  std::vector<Body*> shared_;
};

}  // namespace

void solveWheels(Body& vehicle) {
  WheelSolver& wheels = vehicle.gear()->solver;
  const Mat3 axes = vehicle.axes();
  for (Support& support : wheels.supports) {
    const btRigidBody& rigid = support.body->bullet();
    support.centre = (support.body->centreOfMass() - vehicle.centreOfMass()) * axes;
    support.inverseMass = static_cast<float>(rigid.getInvMass());
    support.inverseInertia = glm::transpose(axes) * fromBullet(rigid.getInvInertiaTensorWorld()) * axes;
  }
  vehicle.gear()->makeContacts(upward * axes);
  if (!wheels.supports.empty()) return;

  // Bullet adds this step's gravity later. The wheels must see it now, or a parked vehicle creeps downhill.
  const Velocity before{Vec3f((vehicle.velocity() - upward * (gravity * stepSeconds)) * axes),
                        Vec3f(vehicle.spin() * axes)};
  wheels.velocity = before;
  wheels.warmStart(stepFloat);
  for (int i = 0; i < wheelIterations; ++i) wheels.iterate(stepFloat);
  vehicle.setVelocity(vehicle.velocity() + axes * Vec3(wheels.velocity.linear - before.linear),
                      vehicle.spin() + axes * Vec3(wheels.velocity.angular - before.angular));
}

std::unique_ptr<btConstraintSolver> makeSharedSolver(const std::vector<Body*>& vehicles) {
  return std::make_unique<SharedSolver>(vehicles);
}

}  // namespace grouser
