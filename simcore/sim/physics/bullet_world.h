// Bullet's dynamics world, with Grouser's broadphase, narrowphase and sleeping rules.
#pragma once

#include <vector>

#include <btBulletDynamicsCommon.h>

#include "simcore/sim/physics/islands.h"
#include "simcore/sim/physics/parallel_dispatcher.h"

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

  PairFilter filter;
  btDefaultCollisionConfiguration configuration;
  ParallelDispatcher dispatcher{&configuration};
  Broadphase broadphase;
};

/// Bullet's world, set up for our bodies. A step costs nothing for those that are fixed.
class BulletWorld : BulletParts, public btDiscreteDynamicsWorld {
 public:
  BulletWorld();
  ~BulletWorld() override;

  /// Takes the place of Bullet's `stepSimulation`, with the contacts found and solved in parallel.
  void step(std::span<const HitchJoint> joints, const ForEach& forEach);
  /// Those of the last step that touched and were awake. Removing a body empties the list, as it may free them.
  std::span<btPersistentManifold* const> solvedManifolds() const { return islands_.touching(); }
  void removeRigidBody(btRigidBody* body) override;

 private:
  Islands islands_;
};

}  // namespace grouser
