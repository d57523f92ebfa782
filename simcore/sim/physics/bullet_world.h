// Bullet's dynamics world, with Grouser's broadphase, narrowphase and sleeping rules.
#pragma once

#include <memory>
#include <vector>

#include <btBulletDynamicsCommon.h>

#include "simcore/sim/physics/body.h"
#include "simcore/sim/physics/vehicle_solving.h"

namespace grouser {

/// The objects that btDiscreteDynamicsWorld points to. A base class, so that they are built before it and outlive it.
struct BulletParts {
  struct PairFilter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
  };

  /// Pairs a new fixed body only with moving bodies. Bullet's default also visits every fixed body that it overlaps.
  struct Broadphase : btDbvtBroadphase {
    btBroadphaseProxy* createProxy(const btVector3& low, const btVector3& high, int shapeType, void* object, int group,
                                   int mask, btDispatcher* dispatcher) override;
  };

  std::unique_ptr<btConstraintSolver> solver;
  PairFilter filter;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  Broadphase broadphase;
};

/// Bullet's world, set up for our bodies. A step costs nothing for those that are fixed.
class BulletWorld : BulletParts, public btDiscreteDynamicsWorld {
 public:
  /// The lists are the caller's live ones, of the vehicles and the hitches in this world. They must outlive the world.
  BulletWorld(const std::vector<Body*>& vehicles, const std::vector<HitchJoint>& joints);
  ~BulletWorld() override;

 private:
  void updateActivationState(btScalar timeStep) override;
  void updateAabbs() override;
  void calculateSimulationIslands() override;
  // Skipped: no body in Bullet's world is kinematic or uses continuous collision detection.
  void saveKinematicState(btScalar) override {}
  void createPredictiveContacts(btScalar) override {}
};

}  // namespace grouser
