#include "simcore/sim/physics/parallel_dispatcher.h"

#include <algorithm>
#include <span>
#include <tuple>

#include <BulletCollision/BroadphaseCollision/btOverlappingPairCache.h>
#include <BulletCollision/CollisionDispatch/btCollisionObject.h>

namespace grouser {

void ParallelDispatcher::collideAll(btOverlappingPairCache& pairs, const btDispatcherInfo& info,
                                    const ForEach& forEach) {
  const int old = getNumManifolds();
  const auto collide = [&](std::size_t i) { getNearCallback()(pairs.getOverlappingPairArrayPtr()[i], *this, info); };
  isColliding_ = true;
  forEach(pairs.getNumOverlappingPairs(), std::cref(collide), lightWork);
  isColliding_ = false;

  // One thread made all the new manifolds of a pair, so only the order of the pairs is left to chance.
  std::ranges::sort(std::span(getInternalManifoldPointer(), getNumManifolds()).subspan(old), {},
                    [](const btPersistentManifold* manifold) {
                      const int a = manifold->getBody0()->getWorldArrayIndex();
                      const int b = manifold->getBody1()->getWorldArrayIndex();
                      return std::tuple(std::min(a, b), std::max(a, b), manifold->m_index1a);
                    });
  for (int i = old; i < getNumManifolds(); ++i) m_manifoldsPtr[i]->m_index1a = i;
  std::ranges::sort(released_, {}, &btPersistentManifold::m_index1a);
  for (btPersistentManifold* manifold : released_) btCollisionDispatcher::releaseManifold(manifold);
  released_.clear();
}

btPersistentManifold* ParallelDispatcher::getNewManifold(const btCollisionObject* a, const btCollisionObject* b) {
  const std::scoped_lock lock(mutex_);
  return btCollisionDispatcher::getNewManifold(a, b);
}

void ParallelDispatcher::releaseManifold(btPersistentManifold* manifold) {
  const std::scoped_lock lock(mutex_);
  isColliding_ ? released_.push_back(manifold) : btCollisionDispatcher::releaseManifold(manifold);
}

void* ParallelDispatcher::allocateCollisionAlgorithm(int size) {
  const std::scoped_lock lock(mutex_);
  return btCollisionDispatcher::allocateCollisionAlgorithm(size);
}

void ParallelDispatcher::freeCollisionAlgorithm(void* algorithm) {
  const std::scoped_lock lock(mutex_);
  btCollisionDispatcher::freeCollisionAlgorithm(algorithm);
}

}  // namespace grouser
