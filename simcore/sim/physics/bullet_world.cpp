#include "simcore/sim/physics/bullet_world.h"

#include <utility>

#include <BulletCollision/CollisionDispatch/btSimulationIslandManager.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

#include "simcore/level/edit.h"
#include "simcore/sim/physics/bullet_math.h"
#include "simcore/sim/physics/terrain_contact.h"
#include "simcore/sim/physics/vehicle_solving.h"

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

/// Corrects internal-edge contacts between a hull and the terrain. Bullet's normal at a triangle's edge points
/// sideways, which kicks the body at every seam, so the triangle's face normal replaces it.
class SeamlessContacts : public btManifoldResult {
 public:
  using btManifoldResult::btManifoldResult;

  void addContactPoint(const btVector3& normalOnB, const btVector3& pointOnB, btScalar depth) override {
    constexpr double leastAgreement = 0.98;  // The cosine of about 11°.
    btManifoldResult::addContactPoint(normalOnB, pointOnB, depth);
    const btCollisionObjectWrapper* ground =
        Body::of(m_body0Wrap->getCollisionObject()).setup().id == terrainId ? m_body0Wrap : m_body1Wrap;
    if (ground->getCollisionShape()->getShapeType() != TRIANGLE_SHAPE_PROXYTYPE) return;
    btVector3 normal;
    static_cast<const btTriangleShape*>(ground->getCollisionShape())->calcNormal(normal);
    if (m_manifoldPtr->getBody0() == ground->getCollisionObject()) normal = -normal;
    const double agreement = normal.dot(normalOnB);
    for (int i = 0; i < m_manifoldPtr->getNumContacts() && agreement < leastAgreement; ++i) {
      btManifoldPoint& point = m_manifoldPtr->getContactPoint(i);
      if (point.m_positionWorldOnB != pointOnB || point.m_normalWorldOnB != normalOnB) continue;
      point.m_normalWorldOnB = normal;
      if (point.m_distance1 < 0) point.m_distance1 *= std::max(agreement, 0.0);
    }
  }
};

/// Bullet's default near callback, but collecting contacts through SeamlessContacts.
void collideWithTerrain(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
  const auto* first = static_cast<const btCollisionObject*>(pair.m_pProxy0->m_clientObject);
  const auto* second = static_cast<const btCollisionObject*>(pair.m_pProxy1->m_clientObject);
  if (!dispatcher.needsCollision(first, second)) return;
  const btCollisionObjectWrapper a(nullptr, first->getCollisionShape(), first, first->getWorldTransform(), -1, -1);
  const btCollisionObjectWrapper b(nullptr, second->getCollisionShape(), second, second->getWorldTransform(), -1, -1);
  if (!pair.m_algorithm) pair.m_algorithm = dispatcher.findAlgorithm(&a, &b, nullptr, BT_CONTACT_POINT_ALGORITHMS);
  SeamlessContacts contacts(&a, &b);
  pair.m_algorithm->processCollision(&a, &b, info, &contacts);
}

void collidePair(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
  const Body& a = ownerOf(pair.m_pProxy0);
  const Body& b = ownerOf(pair.m_pProxy1);
  // The broadphase pairs padded AABBs, so retest with the tight ones.
  const bool near = TestAabbAgainstAabb2(pair.m_pProxy0->m_aabbMin, pair.m_pProxy0->m_aabbMax,
                                         pair.m_pProxy1->m_aabbMin, pair.m_pProxy1->m_aabbMax);
  if (near && !isClearOf(a, b) && !isClearOf(b, a)) {
    for (const auto& [prop, ground] : {std::pair(&a, &b), {&b, &a}}) {
      if (!pair.m_algorithm && ground->setup().id == terrainId && !prop->gear())
        pair.m_algorithm = makeTerrainContact(dispatcher, *prop, *ground);
    }
    if (a.setup().id == terrainId || b.setup().id == terrainId) return collideWithTerrain(pair, dispatcher, info);
    return btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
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

BulletWorld::BulletWorld(const std::vector<Body*>& vehicles)
    : BulletParts{makeSharedSolver(vehicles)},
      btDiscreteDynamicsWorld(&dispatcher, &broadphase, solver.get(), &configuration) {
  dispatcher.setNearCallback(collidePair);
  broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&filter);
  broadphase.setVelocityPrediction(0.5);
  setGravity({0, -gravity, 0});
  // One batch for all islands, because Bullet does not know which bodies the wheels join.
  getSolverInfo().m_minimumSolverBatchSize = std::numeric_limits<int>::max();
  // Use split impulses for penetration deeper than 2 mm, so that separating bodies adds no velocity.
  getSolverInfo().m_splitImpulsePenetrationThreshold = -0.002;
}

/// Removes all overlapping pairs in one pass. Bullet's teardown would scan every pair once for each body.
BulletWorld::~BulletWorld() {
  struct Remover : btOverlapCallback {
    bool processOverlap(btBroadphasePair&) override { return true; }
  } remover;
  broadphase.getOverlappingPairCache()->processAllOverlappingPairs(&remover, &dispatcher);
}

// Bullet's sleep delay, gDeactivationTime, is a global that a host game may rely on. Leave it alone, and scale the time
// step so that our bodies sleep after `secondsToSleep`.
void BulletWorld::updateActivationState(btScalar timeStep) {
  constexpr double secondsToSleep = 0.5;
  btDiscreteDynamicsWorld::updateActivationState(timeStep * gDeactivationTime / secondsToSleep);
}

void BulletWorld::updateAabbs() {
  for (int i = 0; i < m_nonStaticRigidBodies.size(); ++i) {
    if (m_nonStaticRigidBodies[i]->isActive()) updateSingleAabb(m_nonStaticRigidBodies[i]);
  }
}

/// Builds simulation islands by union-find over actual contacts. Bullet's default unites bodies whose AABBs overlap, so
/// bodies that do not touch would keep each other awake.
void BulletWorld::calculateSimulationIslands() {
  const int count = m_nonStaticRigidBodies.size();
  for (int i = 0; i < count; ++i) m_nonStaticRigidBodies[i]->setIslandTag(i);
  m_islandManager->initUnionFind(count);
  btUnionFind& islands = m_islandManager->getUnionFind();
  for (int i = 0; i < dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *dispatcher.getManifoldByIndexInternal(i);
    const int a = manifold.getBody0()->getIslandTag();
    const int b = manifold.getBody1()->getIslandTag();
    if (a >= 0 && b >= 0 && manifold.getNumContacts() > 0) islands.unite(a, b);
  }
  for (int i = 0; i < count; ++i) {
    btRigidBody& body = *m_nonStaticRigidBodies[i];
    body.setIslandTag(islands.find(i));
    body.setCompanionId(-1);
  }
  // btSimulationIslandManager reads m_sz as the body's index in the world's object array.
  for (int i = 0; i < count; ++i) islands.getElement(i).m_sz = m_nonStaticRigidBodies[i]->getWorldArrayIndex();
}

}  // namespace grouser
