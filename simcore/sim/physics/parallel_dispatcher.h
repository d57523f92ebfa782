// Bullet's narrowphase, on several threads.
#pragma once

#include <mutex>
#include <vector>

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>

#include "simcore/core/for_each.h"

namespace grouser {

/// Collides pairs in parallel, and leaves the list of manifolds in an order that does not depend on the threads.
/// Bullet's own btCollisionDispatcherMt needs a special build, and a scheduler that is global to the program.
class ParallelDispatcher : public btCollisionDispatcher {
 public:
  using btCollisionDispatcher::btCollisionDispatcher;

  /// The near callback may change only its own pair.
  void collideAll(btOverlappingPairCache& pairs, const btDispatcherInfo& info, const ForEach& forEach);

  btPersistentManifold* getNewManifold(const btCollisionObject* a, const btCollisionObject* b) override;
  void releaseManifold(btPersistentManifold* manifold) override;
  void* allocateCollisionAlgorithm(int size) override;
  void freeCollisionAlgorithm(void* algorithm) override;

 private:
  std::mutex mutex_;
  bool isColliding_ = false;
  std::vector<btPersistentManifold*> released_;  ///< While colliding, these wait to be taken from the list.
};

}  // namespace grouser
