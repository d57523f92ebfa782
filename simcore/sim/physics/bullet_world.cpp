#include "simcore/sim/physics/bullet_world.h"

#include <utility>

#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include "simcore/level/edit.h"
#include "simcore/sim/physics/bullet_math.h"
#include "simcore/sim/physics/contact_solver.h"
#include "simcore/sim/physics/face_contact.h"
#include "simcore/sim/physics/hull_contact.h"

namespace grouser {
namespace {

Body& ownerOf(const btBroadphaseProxy* proxy) {
  return Body::of(static_cast<btCollisionObject*>(proxy->m_clientObject));
}

bool isClearOf(const Body& vehicle, const Body& other) {
  if (other.setup().id == terrainId) return vehicle.clearOfTerrain;
  const auto found = std::ranges::find(vehicle.nearMeshes, other.setup().id, &std::pair<Id, FaceCache>::first);
  return found != vehicle.nearMeshes.end() && found->second.isClear && found->second.source == other.setup().shape;
}

/// Corrects contacts at the seams of the terrain and of meshes. Bullet's normal at a triangle's edge points sideways,
/// which kicks a sliding body at every seam, so the triangle's face normal replaces it. A mesh also has true edges, so
/// there this is done only for a body that lies nearly all above the triangle's plane.
class SeamlessContacts : public btManifoldResult {
 public:
  using btManifoldResult::btManifoldResult;

  void addContactPoint(const btVector3& normalOnB, const btVector3& pointOnB, btScalar depth) override {
    constexpr double leastAgreement = 0.98;  // The cosine of about 11°.
    btManifoldResult::addContactPoint(normalOnB, pointOnB, depth);
    const std::optional<btVector3> normal = faceNormal();
    const double agreement = normal ? normal->dot(normalOnB) : 1;
    for (int i = 0; i < m_manifoldPtr->getNumContacts() && agreement < leastAgreement; ++i) {
      btManifoldPoint& point = m_manifoldPtr->getContactPoint(i);
      if (point.m_positionWorldOnB != pointOnB || point.m_normalWorldOnB != normalOnB) continue;
      point.m_normalWorldOnB = *normal;
      if (point.m_distance1 < 0) point.m_distance1 *= std::max(agreement, 0.0);
    }
  }

 private:
  /// Of the triangle that is being tested, pointing as the manifold's normals do.
  std::optional<btVector3> faceNormal() const {
    constexpr double grazing = 0.04;  // Of the body's size.
    const bool groundIsFirst = m_body0Wrap->getCollisionShape()->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE;
    const btCollisionObjectWrapper* ground = groundIsFirst ? m_body0Wrap : m_body1Wrap;
    if (ground->getCollisionShape()->getShapeType() != TRIANGLE_SHAPE_PROXYTYPE) return {};
    const auto& triangle = static_cast<const btTriangleShape&>(*ground->getCollisionShape());
    btVector3 normal;
    triangle.calcNormal(normal);
    if (Body::of(ground->getCollisionObject()).id != terrainId) {
      const Body& body = Body::of((groundIsFirst ? m_body1Wrap : m_body0Wrap)->getCollisionObject());
      const Vec3 corner = fromBullet(ground->getWorldTransform() * triangle.m_vertices1[0]);
      Vec3 up = fromBullet(ground->getWorldTransform().getBasis() * normal);
      if (glm::dot(body.bounds().centre() - corner, up) < 0) up = -up;
      if (!(glm::dot(corner - body.furthestAlong(-up), up) < grazing * glm::length(body.localBounds().size())))
        return {};
      normal = toBullet(up);
    }
    return m_manifoldPtr->getBody0() == ground->getCollisionObject() ? -normal : normal;
  }
};

/// Bullet's default near callback, but collecting contacts through SeamlessContacts.
void findContacts(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
  const auto* first = static_cast<const btCollisionObject*>(pair.m_pProxy0->m_clientObject);
  const auto* second = static_cast<const btCollisionObject*>(pair.m_pProxy1->m_clientObject);
  if (!dispatcher.needsCollision(first, second)) return;
  const btCollisionObjectWrapper a(nullptr, first->getCollisionShape(), first, first->getWorldTransform(), -1, -1);
  const btCollisionObjectWrapper b(nullptr, second->getCollisionShape(), second, second->getWorldTransform(), -1, -1);
  if (!pair.m_algorithm) pair.m_algorithm = dispatcher.findAlgorithm(&a, &b, nullptr, BT_CONTACT_POINT_ALGORITHMS);
  SeamlessContacts contacts(&a, &b);
  pair.m_algorithm->processCollision(&a, &b, info, &contacts);
}

/// When a vehicle strikes something, finds every point that will meet it within the step, and not only the first. A
/// blow that lands nearly flat would otherwise act for a whole step on one edge, and spin both bodies.
void widenBlow(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
  const Vec3 motion = (ownerOf(pair.m_pProxy0).velocity() - ownerOf(pair.m_pProxy1).velocity()) * stepSeconds;
  if (!pair.m_algorithm || glm::length(motion) < 2 * gContactBreakingThreshold) return;
  thread_local btManifoldArray manifolds;
  manifolds.resize(0);
  pair.m_algorithm->getAllContactManifolds(manifolds);
  if (manifolds.size() != 1 || manifolds[0]->getNumContacts() == 0) return;
  btPersistentManifold& manifold = *manifolds[0];
  const double usual = manifold.getContactBreakingThreshold();
  const double closing = std::abs(glm::dot(motion, fromBullet(manifold.getContactPoint(0).m_normalWorldOnB)));
  if (closing < 2 * usual) return;
  // Bullet clips faces only once they overlap, so a blow that has not quite landed is left to the next step.
  if (manifold.getNumContacts() == 1 && manifold.getContactPoint(0).getDistance() >= 0) return manifold.clearManifold();
  manifold.setContactBreakingThreshold(closing);
  findContacts(pair, dispatcher, info);
  manifold.setContactBreakingThreshold(usual);
}

void collidePair(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
  const auto isAwake = [](const btBroadphaseProxy* proxy) {
    return static_cast<const btCollisionObject*>(proxy->m_clientObject)->isActive();
  };
  if (!isAwake(pair.m_pProxy0) && !isAwake(pair.m_pProxy1)) return;
  const Body& a = ownerOf(pair.m_pProxy0);
  const Body& b = ownerOf(pair.m_pProxy1);
  // The broadphase pairs padded AABBs, so retest with the tight ones.
  const bool nearby = TestAabbAgainstAabb2(pair.m_pProxy0->m_aabbMin, pair.m_pProxy0->m_aabbMax,
                                           pair.m_pProxy1->m_aabbMin, pair.m_pProxy1->m_aabbMax);
  if (nearby && !a.passesThrough(b) && !isClearOf(a, b) && !isClearOf(b, a)) {
    for (const auto& [prop, ground] : {std::pair(&a, &b), {&b, &a}}) {
      if (!pair.m_algorithm && ground->setup().id == terrainId && !prop->gear())
        pair.m_algorithm = makeTerrainContact(dispatcher, *prop, *ground);
    }
    const auto isBox = [](const Body& body) {
      return body.bullet().getCollisionShape()->getShapeType() == BOX_SHAPE_PROXYTYPE;
    };
    if (!pair.m_algorithm && isBox(a) && isBox(b)) pair.m_algorithm = makeBoxContact(dispatcher, a, b);
    findContacts(pair, dispatcher, info);
    // Only the one manifold of two convex bodies lasts from one pass to the next.
    const auto isConvex = [](const Body& body) { return body.bullet().getCollisionShape()->isConvex(); };
    if ((a.gear() || b.gear()) && isConvex(a) && isConvex(b)) widenBlow(pair, dispatcher, info);
    return;
  }
  if (btCollisionAlgorithm* algorithm = std::exchange(pair.m_algorithm, nullptr)) {
    algorithm->~btCollisionAlgorithm();  // Also frees the manifold, whose stale contacts would still be solved.
    dispatcher.freeCollisionAlgorithm(algorithm);
  }
}

}  // namespace

bool BulletParts::PairFilter::needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const {
  return (ownerOf(a).moves() || ownerOf(b).moves()) && ownerOf(a).filter().meets(ownerOf(b).filter());
}

// The broadphase has one tree for what has moved lately, and one for the rest. A body that wakes searches both.
btBroadphaseProxy* BulletParts::Broadphase::createProxy(const btVector3& low, const btVector3& high, int shapeType,
                                                        void* object, int group, int mask, btDispatcher* dispatcher) {
  if (Body::of(static_cast<btCollisionObject*>(object)).moves())
    return btDbvtBroadphase::createProxy(low, high, shapeType, object, group, mask, dispatcher);
  auto* proxy = new (btAlignedAlloc(sizeof(btDbvtProxy), 16)) btDbvtProxy(low, high, object, group, mask);
  proxy->m_uniqueId = ++m_gid;
  proxy->stage = STAGECOUNT;
  proxy->links[1] = std::exchange(m_stageRoots[STAGECOUNT], proxy);
  if (proxy->links[1]) proxy->links[1]->links[0] = proxy;
  const btDbvtVolume volume = btDbvtVolume::FromMM(low, high + treeJitter(m_gid));
  proxy->leaf = m_sets[FIXED_SET].insert(volume, proxy);
  m_fixedleft = m_sets[FIXED_SET].m_leaves;
  struct Pairer : btDbvt::ICollide {
    btOverlappingPairCache* pairs = nullptr;
    btDbvtProxy* fixed = nullptr;
    void Process(const btDbvtNode* leaf) override {
      pairs->addOverlappingPair(fixed, static_cast<btDbvtProxy*>(leaf->data));
    }
  } pairer;
  pairer.pairs = m_paircache;
  pairer.fixed = proxy;
  m_sets[DYNAMIC_SET].collideTV(m_sets[DYNAMIC_SET].m_root, volume, pairer);
  return proxy;
}

BulletWorld::BulletWorld() : btDiscreteDynamicsWorld(&dispatcher, &broadphase, nullptr, &configuration) {
  dispatcher.setNearCallback(collidePair);
  screenHullContacts(dispatcher);
  broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&filter);
  broadphase.setVelocityPrediction(0.5);
  setGravity({0, -gravity, 0});
  getSolverInfo().m_timeStep = getDispatchInfo().m_timeStep = stepSeconds;
  getSolverInfo().m_numIterations = usualIterations;
  // Undo every overlap by split impulses, so that separating bodies adds no velocity.
  getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
  // Start each contact from its whole last impulse. With Bullet's 85%, a light body under a heavy load gives way anew
  // in every step.
  getSolverInfo().m_warmstartingFactor = 1;
  getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
}

/// Removes all overlapping pairs in one pass. Bullet's teardown would scan every pair once for each body.
BulletWorld::~BulletWorld() {
  struct Remover : btOverlapCallback {
    bool processOverlap(btBroadphasePair&) override { return true; }
  } remover;
  broadphase.getOverlappingPairCache()->processAllOverlappingPairs(&remover, &dispatcher);
}

void BulletWorld::removeRigidBody(btRigidBody* body) {
  islands_.clear();
  btDiscreteDynamicsWorld::removeRigidBody(body);
}

void BulletWorld::step(std::span<const HitchJoint> joints, const ForEach& forEach) {
  const std::span bodies(m_nonStaticRigidBodies.size() > 0 ? &m_nonStaticRigidBodies[0] : nullptr,
                         m_nonStaticRigidBodies.size());
  if (bodies.empty()) return;
  for (btRigidBody* body : bodies) {
    if (!body->isActive()) continue;
    body->clearForces();
    body->applyGravity();
    body->predictIntegratedTransform(stepSeconds, body->getInterpolationWorldTransform());
    updateSingleAabb(body);
  }
  computeOverlappingPairs();
  dispatcher.collideAll(*broadphase.getOverlappingPairCache(), getDispatchInfo(), forEach);
  islands_.build(bodies, dispatcher, joints);
  const auto solve = [this](std::size_t i) {
    SolverInput& batch = islands_.batches()[i];
    solveTogether(batch, getSolverInfo());
    for (btCollisionObject* object : batch.bodies) {
      btRigidBody& body = *btRigidBody::upcast(object);
      btTransform moved;
      body.predictIntegratedTransform(stepSeconds, moved);
      body.proceedToTransform(moved);
      body.clearForces();
    }
  };
  forEach(islands_.batches().size(), std::cref(solve), 1);
  // Bullet's sleep delay, gDeactivationTime, is a global that a host game may rely on. So the time is scaled instead.
  constexpr double secondsToSleep = 0.5;
  updateActivationState(stepSeconds * gDeactivationTime / secondsToSleep);
}

}  // namespace grouser
