#include "simcore/sim/physics/islands.h"

#include <cassert>

#include <btBulletDynamicsCommon.h>

#include "simcore/sim/physics/contact_solver.h"

namespace grouser {

/// All kinematic bodies count as one, after the last moving body, because the solver writes to each that it meets.
/// A fixed body has no index.
int Islands::indexOf(const btCollisionObject& body) const {
  return body.isKinematicObject() ? sets_.getNumElements() - 1 : body.isStaticObject() ? -1 : body.getIslandTag();
}

/// Of two bodies that touch.
Islands::Island& Islands::islandOf(const btCollisionObject& a, const btCollisionObject& b) {
  assert(!a.isStaticObject() || !b.isStaticObject());
  return islands_[sets_.find(indexOf(a.isStaticObject() ? b : a))];
}

void Islands::unite(const btCollisionObject& a, const btCollisionObject& b) {
  if (indexOf(a) >= 0 && indexOf(b) >= 0) sets_.unite(indexOf(a), indexOf(b));
}

/// As in Bullet, an island sleeps once all its bodies want to, and wakes as a whole.
void Islands::updateSleep(std::span<btRigidBody* const> bodies) {
  for (const btRigidBody* body : bodies) {
    if (body->getActivationState() == ACTIVE_TAG || body->getActivationState() == DISABLE_DEACTIVATION)
      islandOf(*body, *body).isAwake = true;
  }
  for (btRigidBody* body : bodies) {
    if (!islandOf(*body, *body).isAwake) {
      body->setActivationState(ISLAND_SLEEPING);
    } else if (body->getActivationState() == ISLAND_SLEEPING) {
      body->setActivationState(WANTS_DEACTIVATION);
      body->setDeactivationTime(0);
    }
  }
}

/// A batch takes islands that need the same iterations, until its vehicles fill a pack or it is worth a thread.
SolverInput& Islands::batchFor(Island& island) {
  constexpr int fullPack = 8;
  constexpr int enoughManifolds = 32;
  if (island.batch >= 0) return batches_[island.batch];
  const int iterations = std::max(island.iterations, usualIterations);
  auto open = std::ranges::find(open_, iterations, &Island::iterations);
  if (open == open_.end()) open = open_.insert(open, {.iterations = iterations});
  if (open->batch < 0 || open->vehicles + island.vehicles > fullPack || open->manifolds >= enoughManifolds) {
    *open = {.iterations = iterations, .batch = static_cast<int>(batchCount_++)};
    if (batches_.size() < batchCount_) batches_.emplace_back();
    batches_[open->batch].reset(iterations);
  }
  open->vehicles += island.vehicles;
  open->manifolds += island.manifolds;
  return batches_[island.batch = open->batch];
}

void Islands::build(std::span<btRigidBody* const> bodies, btDispatcher& contacts, std::span<const HitchJoint> joints) {
  const int count = static_cast<int>(bodies.size());
  sets_.reset(count + 1);
  islands_.assign(count + 1, {});
  for (int i = 0; i < count; ++i) bodies[i]->setIslandTag(i);
  clear();
  for (btPersistentManifold* manifold : std::span(contacts.getInternalManifoldPointer(), contacts.getNumManifolds())) {
    if (manifold->getNumContacts() == 0) continue;
    touching_.push_back(manifold);
    if (!manifold->getBody0()->isStaticObject() && !manifold->getBody1()->isStaticObject())
      unite(*manifold->getBody0(), *manifold->getBody1());
  }
  updateSleep(bodies);

  // What follows joins only bodies that are awake.
  std::erase_if(touching_, [](const btPersistentManifold* manifold) {
    return !manifold->getBody0()->isActive() && !manifold->getBody1()->isActive();
  });
  for (const btPersistentManifold* manifold : touching_) unite(*manifold->getBody0(), *manifold->getBody1());
  for (const HitchJoint& joint : joints) unite(joint.tower->bullet(), joint.trailer->bullet());
  const auto visitVehicles = [&](const auto& visit) {
    for (const btRigidBody* body : bodies) {
      if (body->getActivationState() == DISABLE_DEACTIVATION) visit(Body::of(body));
    }
  };
  visitVehicles([&](const Body& vehicle) {
    for (const GroundBody& under : vehicle.gear()->groundBodies) unite(vehicle.bullet(), Body::of(under).bullet());
  });

  visitVehicles([&](const Body& vehicle) {
    Island& island = islandOf(vehicle.bullet(), vehicle.bullet());
    ++island.vehicles;
    island.iterations = std::max(island.iterations, iterationsFor(massRatioUnder(vehicle)));
  });
  for (const btPersistentManifold* manifold : touching_) {
    Island& island = islandOf(*manifold->getBody0(), *manifold->getBody1());
    ++island.manifolds;
    island.iterations = std::max(island.iterations, iterationsFor(massRatioAt(*manifold)));
  }

  open_.clear();
  for (btRigidBody* body : bodies) {
    if (body->isActive()) batchFor(islandOf(*body, *body)).bodies.push_back(body);
  }
  for (btPersistentManifold* manifold : touching_)
    batchFor(islandOf(*manifold->getBody0(), *manifold->getBody1())).manifolds.push_back(manifold);
  for (const HitchJoint& joint : joints)
    batchFor(islandOf(joint.tower->bullet(), joint.trailer->bullet())).joints.push_back(joint);
}

}  // namespace grouser
