#include "simcore/physics/physics_world.h"

#include <utility>

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <btBulletDynamicsCommon.h>

#include "simcore/frame/input.h"
#include "simcore/level/edit.h"
#include "simcore/physics/bullet_math.h"
#include "simcore/physics/vehicle_solving.h"

namespace grouser {
namespace {

/// A body that falls off the edge of the terrain stops this far below it.
constexpr double worldFloor = 200;

Body& ownerOf(const btBroadphaseProxy* proxy) {
  return Body::of(static_cast<btCollisionObject*>(proxy->m_clientObject));
}

struct PairFilter : btOverlapFilterCallback {
  bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override {
    if (ownerOf(a).setup().isWalker || ownerOf(b).setup().isWalker) return false;
    return (ownerOf(a).moves() || ownerOf(b).moves()) && ownerOf(a).setup().filter.meets(ownerOf(b).setup().filter);
  }
};

bool isClearOf(const Body& vehicle, const Body& other) {
  if (other.setup().id == terrainId) return vehicle.clearOfTerrain;
  const auto found = std::ranges::find(vehicle.nearMeshes, other.setup().id, &std::pair<Id, FaceCache>::first);
  return found != vehicle.nearMeshes.end() && found->second.isClear && found->second.source == other.setup().shape;
}

void collidePair(btBroadphasePair& pair, btCollisionDispatcher& dispatcher, const btDispatcherInfo& info) {
  const Body& a = ownerOf(pair.m_pProxy0);
  const Body& b = ownerOf(pair.m_pProxy1);
  if (!isClearOf(a, b) && !isClearOf(b, a)) return btCollisionDispatcher::defaultNearCallback(pair, dispatcher, info);
  if (btCollisionAlgorithm* algorithm = std::exchange(pair.m_algorithm, nullptr)) {
    algorithm->~btCollisionAlgorithm();  // With it go its contacts, which would otherwise still be solved.
    dispatcher.freeCollisionAlgorithm(algorithm);
  }
}

/// Bullet pushes a body that meets a triangle's edge sideways, which on terrain is a kick at every seam.
bool smoothSeam(btManifoldPoint& point, const btCollisionObjectWrapper* a, int, int, const btCollisionObjectWrapper* b,
                int, int) {
  const bool terrainFirst = Body::of(a->getCollisionObject()).setup().id == terrainId;
  btVector3 normal;
  static_cast<const btTriangleShape*>((terrainFirst ? a : b)->getCollisionShape())->calcNormal(normal);
  if (terrainFirst) normal = -normal;
  const double agreement = normal.dot(point.m_normalWorldOnB);
  if (agreement < 0.98) point.m_normalWorldOnB = normal;
  if (agreement < 0.98 && point.m_distance1 < 0) point.m_distance1 *= std::max(agreement, 0.0);
  return true;
}

struct BodyVisitor : btBroadphaseAabbCallback {
  BodyVisitor(const Box& within, const std::function<void(Body&)>& visitor) : box(within), visit(visitor) {}
  bool process(const btBroadphaseProxy* proxy) override {
    // The tree's own boxes are padded.
    const bool meets = TestAabbAgainstAabb2(proxy->m_aabbMin, proxy->m_aabbMax, toBullet(box.low), toBullet(box.high));
    if (meets && !ownerOf(proxy).isAway && ownerOf(proxy).setup().id != terrainId) visit(ownerOf(proxy));
    return true;
  }
  const Box& box;
  const std::function<void(Body&)>& visit;
};

}  // namespace

struct PhysicsWorld::Bullet {
  explicit Bullet(const std::vector<Body*>& vehicles) : solver(makeSharedSolver(vehicles)) {
    [[maybe_unused]] static const auto once = gContactAddedCallback = smoothSeam;
    dispatcher.setNearCallback(collidePair);
    broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&filter);
    world.setGravity({0, -gravity, 0});
    world.setForceUpdateAllAabbs(false);
    // One batch for all islands, because Bullet does not know which bodies the wheels join.
    world.getSolverInfo().m_minimumSolverBatchSize = std::numeric_limits<int>::max();
    // Overlaps are undone by moving bodies apart, not by giving them speed.
    world.getSolverInfo().m_splitImpulsePenetrationThreshold = -0.002;
  }

  PairFilter filter;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broadphase;
  std::unique_ptr<btConstraintSolver> solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broadphase, solver.get(), &configuration};
};

PhysicsWorld::PhysicsWorld(Ground ground) : bullet_(std::make_unique<Bullet>(vehicles_)) {
  setGround(std::move(ground));
}

PhysicsWorld::~PhysicsWorld() = default;

void PhysicsWorld::setGround(Ground ground) {
  ground_ = std::move(ground);
  if (terrain_) bullet_->world.removeRigidBody(&terrain_->bullet());
  terrain_ = std::make_unique<Body>(
      BodySetup{terrainId, {}, std::make_shared<CollisionShape>(ground_.land), 0, ground_.surfaces[0], ground_.filter});
  terrain_->bullet().setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT |
                                       btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
  enter(*terrain_);
}

void PhysicsWorld::enter(Body& body) {
  body.setup().isWalker ? bullet_->world.addCollisionObject(&body.bullet())
                        : bullet_->world.addRigidBody(&body.bullet());
}

Body& PhysicsWorld::add(std::unique_ptr<Body> body) {
  Body& added = *body;
  remove(added.setup().id);
  bodies_[added.setup().id] = std::move(body);
  enter(added);
  if (added.moves()) moving_.push_back(&added);
  if (added.gear()) vehicles_.push_back(&added);
  return added;
}

void PhysicsWorld::remove(Id id) {
  Body* body = find(id);
  if (!body) return;
  visitBodies(body->bounds(), [](Body& neighbour) { neighbour.bullet().activate(); });  // What rested on it falls.
  bullet_->world.removeRigidBody(&body->bullet());
  std::erase(moving_, body);
  std::erase(vehicles_, body);
  std::erase(weighted_, body);
  bodies_.erase(id);
}

void PhysicsWorld::move(Body& body, const Transform& pose) {
  body.setPose(pose);
  bullet_->world.updateSingleAabb(&body.bullet());
  if (!body.setup().isWalker) visitBodies(body.bounds(), [](Body& neighbour) { neighbour.bullet().activate(); });
}

Body* PhysicsWorld::find(Id id) const {
  const auto found = bodies_.find(id);
  return found == bodies_.end() ? nullptr : found->second.get();
}

void PhysicsWorld::visitBodies(const Box& box, const std::function<void(Body&)>& visit) const {
  BodyVisitor visitor(box, visit);
  bullet_->broadphase.aabbTest(toBullet(box.low), toBullet(box.high), visitor);
}

void PhysicsWorld::visitContacts(const std::function<void(const Body&, const Vec3&, const Vec3&)>& visit) const {
  for (int i = 0; i < bullet_->dispatcher.getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *bullet_->dispatcher.getManifoldByIndexInternal(i);
    const bool first = Body::of(manifold.getBody0()).moves();
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
      const btManifoldPoint& point = manifold.getContactPoint(k);
      if (point.getAppliedImpulse() <= 0) continue;
      visit(Body::of(first ? manifold.getBody0() : manifold.getBody1()), fromBullet(point.getPositionWorldOnB()),
            fromBullet(point.m_normalWorldOnB) * (point.getAppliedImpulse() * (first ? 1 : -1)));
    }
  }
}

void PhysicsWorld::weighSupports() {
  constexpr double shareOfLoad = 0.15;
  for (Body* body : weighted_) body->setMass(body->setup().mass);
  weighted_.clear();
  for (const Body* vehicle : vehicles_) {
    const double least = shareOfLoad * vehicle->setup().mass / static_cast<double>(vehicle->gear()->wheels().size());
    for (const Support& support : vehicle->gear()->solver.supports) {
      visitBodies(support.body->bounds(), [&](Body& body) {
        if (!body.moves() || body.gear() || body.setup().isWalker || body.bullet().getMass() >= least) return;
        body.setMass(least);
        weighted_.push_back(&body);
      });
    }
  }
}

void PhysicsWorld::step() {
  for (Body* vehicle : vehicles_) {
    for (const Support& support : vehicle->gear()->solver.supports) support.body->bullet().activate();
  }
  bullet_->world.stepSimulation(stepSeconds, 0);
  for (Body* vehicle : vehicles_) vehicle->gear()->solver.finish(static_cast<float>(stepSeconds));
  for (Body* body : moving_) {
    if (body->bullet().isActive() && !body->clearOfTerrain && !body->setup().isWalker) keepInWorld(*body);
  }
}

/// Terrain has no thickness, so Bullet cannot push back a body that has gone deep into it within one step.
void PhysicsWorld::keepInWorld(Body& body) const {
  const Terrain& terrain = *ground_.land.terrain;
  const Vec3 centre = body.centreOfMass();
  const bool overGround = terrain.covers(centre) && body.setup().filter.meets(ground_.filter);
  const Vec3 normal = overGround ? terrain.normalAt(centre, 0.1) : upward;
  const Vec3 lowest = centre + body.axes() * body.setup().shape->extreme(-normal * body.axes());
  const double sunk = (overGround ? terrain.groundAt(lowest).y : terrain.bounds().low.y - worldFloor) - lowest.y;
  const double slack = 0.03 * std::min(1.0, glm::distance(centre, lowest));
  if (sunk <= slack || (overGround && !terrain.covers(lowest))) return;
  Transform pose = body.pose();
  pose.position.y += sunk - slack / 2;
  body.setPose(pose);
  if (!overGround) body.setVelocity(Vec3(0), Vec3(0));
}

}  // namespace grouser
