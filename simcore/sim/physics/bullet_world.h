#pragma once

#include <memory>
#include <vector>

#include <btBulletDynamicsCommon.h>

#include "simcore/sim/physics/body.h"

namespace grouser {

struct BulletParts {
  struct PairFilter : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
  };

  /// Pairs a new fixed body only with those that move. Bullet's own also meets every fixed one that it overlaps.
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
  /// The list is of the vehicles in it, and must outlive it.
  explicit BulletWorld(const std::vector<Body*>& vehicles);
  ~BulletWorld() override;

 private:
  void updateActivationState(btScalar timeStep) override;
  void updateAabbs() override;
  void calculateSimulationIslands() override;
  // No body is kinematic or swept.
  void saveKinematicState(btScalar) override {}
  void createPredictiveContacts(btScalar) override {}
};

}  // namespace grouser
