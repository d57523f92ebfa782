#include "simcore/sim/physics/hull_contact.h"

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionDispatch/btConvexConvexAlgorithm.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>

namespace grouser {
namespace {

/// Whether `other` is more than `gap` from the box of `own` along one of that box's axes.
bool isOutsideBoxOf(const btCollisionObjectWrapper& own, const btCollisionObjectWrapper& other, btScalar gap) {
  btVector3 low, high, otherLow, otherHigh;
  own.getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
  other.getCollisionShape()->getAabb(own.getWorldTransform().inverseTimes(other.getWorldTransform()), otherLow,
                                     otherHigh);
  return !TestAabbAgainstAabb2(low - btVector3(gap, gap, gap), high + btVector3(gap, gap, gap), otherLow, otherHigh);
}

class HullContact : public btConvexConvexAlgorithm {
 public:
  using btConvexConvexAlgorithm::btConvexConvexAlgorithm;

  void processCollision(const btCollisionObjectWrapper* a, const btCollisionObjectWrapper* b,
                        const btDispatcherInfo& info, btManifoldResult* result) override {
    // Contacts that it still holds are left for Bullet to drop.
    const bool hasContacts = getManifold() && getManifold()->getNumContacts() > 0;
    const btScalar gap = getManifold() ? getManifold()->getContactBreakingThreshold() : 5 * gContactBreakingThreshold;
    if (hasContacts || !(isOutsideBoxOf(*a, *b, gap) || isOutsideBoxOf(*b, *a, gap)))
      btConvexConvexAlgorithm::processCollision(a, b, info, result);
  }
};

struct HullContactMaker : btCollisionAlgorithmCreateFunc {
  btCollisionAlgorithm* CreateCollisionAlgorithm(btCollisionAlgorithmConstructionInfo& info,
                                                 const btCollisionObjectWrapper* a,
                                                 const btCollisionObjectWrapper* b) override {
    // Bullet's pool gives the size of its own largest algorithm, whatever is asked for.
    static_assert(sizeof(HullContact) == sizeof(btConvexConvexAlgorithm));
    return new (info.m_dispatcher1->allocateCollisionAlgorithm(sizeof(HullContact)))
        HullContact(info.m_manifold, info, a, b, &depthSolver, 0, 0);
  }

  btGjkEpaPenetrationDepthSolver depthSolver;  ///< It has no state, so threads can share it.
};

}  // namespace

void screenHullContacts(btCollisionDispatcher& dispatcher) {
  static HullContactMaker maker;
  for (const int other : {CONVEX_HULL_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE}) {
    dispatcher.registerCollisionCreateFunc(CONVEX_HULL_SHAPE_PROXYTYPE, other, &maker);
    dispatcher.registerCollisionCreateFunc(other, CONVEX_HULL_SHAPE_PROXYTYPE, &maker);
  }
}

}  // namespace grouser
