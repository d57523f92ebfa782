#include "simcore/sim/physics/physics_world.h"

#include <utility>

#include "simcore/core/prefetch.h"
#include "simcore/level/edit.h"
#include "simcore/sim/physics/bullet_math.h"
#include "simcore/sim/physics/bullet_world.h"
#include "simcore/sim/physics/ground_probe.h"
#include "simcore/sim/physics/vehicle_solving.h"

namespace grouser {
namespace {

constexpr double worldFloor = 200;  ///< Metres below the terrain's lowest point.

bool hasFallen(const Body& body, const Terrain& terrain) {
  return body.centreOfMass().y < terrain.bounds().low.y - worldFloor / 2;
}

}  // namespace

PhysicsWorld::PhysicsWorld(Ground ground)
    : index_([this](Body& fixed) {
        if (!fixed.isInBullet()) enter(fixed);
      }),
      bullet_(std::make_unique<BulletWorld>()) {
  setGround(std::move(ground));
}

PhysicsWorld::~PhysicsWorld() = default;

void PhysicsWorld::setGround(Ground ground) {
  ground_ = std::move(ground);
  for (const auto& [slot, vehicle] : vehicles_) vehicle->wake();
  if (terrain_) bullet_->removeRigidBody(&terrain_->bullet());
  terrain_ = std::make_unique<Body>(
      BodySetup{terrainId, {}, std::make_shared<CollisionShape>(ground_.land), 0, ground_.surfaces[0], ground_.filter});
  terrain_->bullet().setCollisionFlags(btCollisionObject::CF_STATIC_OBJECT);
  enter(*terrain_);
}

double PhysicsWorld::floor() const { return ground_.land.terrain->bounds().low.y - worldFloor; }

void PhysicsWorld::enter(Body& body) {
  body.setInBullet(true);
  bullet_->addRigidBody(&body.bullet());
  if (body.moves()) (body.gear() ? vehiclesInBullet_ : dynamicProps_).push_back(&body);
}

void PhysicsWorld::leave(Body& body) {
  body.setInBullet(false);
  bullet_->removeRigidBody(&body.bullet());
  std::erase(body.gear() ? vehiclesInBullet_ : dynamicProps_, &body);
}

Body& PhysicsWorld::add(std::unique_ptr<Body> body) {
  Body& added = *body;
  remove(added.setup().id);
  bodies_[added.setup().id] = std::move(body);
  index_.add(added);
  statuses_.resize(std::max<std::size_t>(statuses_.size(), added.slot + 1));
  statuses_[added.slot] = {};
  if (added.gear()) vehicles_.emplace_back(added.slot, &added);
  if (added.moves() && !added.gear() && !added.setup().isWalker) enter(added);
  return added;
}

Body& PhysicsWorld::addVehicle(Id id, const Transform& pose, const VehicleSpec& spec, LayerFilter filter) {
  std::shared_ptr<const VehicleModel> model;
  for (auto [entry, last] = vehicleModels_.equal_range(spec.mass); entry != last && !model;) {
    const std::shared_ptr<const VehicleModel> held = entry->second.lock();
    if (held && held->layout.spec == spec) model = held;
    entry = held ? std::next(entry) : vehicleModels_.erase(entry);
  }
  if (!model) vehicleModels_.emplace(spec.mass, model = std::make_shared<const VehicleModel>(spec));
  Body& added = add(std::make_unique<Body>(id, pose, model, filter));
  index_.note(added, reachOf(added));
  return added;
}

void PhysicsWorld::remove(Id id) {
  Body* body = find(id);
  if (!body) return;
  visitBodies(body->bounds(), [](Body& neighbour) { neighbour.bullet().activate(); });  // Wake what it supported.
  if (body->isInBullet()) leave(*body);
  index_.remove(*body);
  if (body->gear()) std::erase(vehicles_, std::pair(body->slot, body));
  bodies_.erase(id);
}

void PhysicsWorld::move(Body& body, const Transform& pose) {
  // Wake what rested on it where it was, and what it meets where it arrives.
  const auto wakeNeighbours = [&] {
    if (!body.setup().isWalker) visitBodies(body.bounds(), [](Body& neighbour) { neighbour.bullet().activate(); });
  };
  wakeNeighbours();
  body.setPose(pose);
  index_.update(body);
  if (body.isInBullet()) bullet_->updateSingleAabb(&body.bullet());
  wakeNeighbours();
}

void PhysicsWorld::restore(Body& body, const SavedBody& saved) {
  body.restore(saved);
  index_.update(body);
  if (body.isInBullet()) bullet_->updateSingleAabb(&body.bullet());
}

Body* PhysicsWorld::find(Id id) const {
  const auto found = bodies_.find(id);
  return found == bodies_.end() ? nullptr : found->second.get();
}

void PhysicsWorld::visitBodies(const Box& box, const std::function<void(Body&)>& visit, bool thoseInLane) const {
  index_.visit(box, visit, thoseInLane);
}

void PhysicsWorld::noteRoles() {
  for (const auto& [slot, vehicle] : vehicles_) index_.noteRole(*vehicle);
}

void PhysicsWorld::visitContacts(const std::function<void(const Body&, const Vec3&, const Vec3&)>& visit) const {
  for (int i = 0; i < bullet_->getDispatcher()->getNumManifolds(); ++i) {
    const btPersistentManifold& manifold = *bullet_->getDispatcher()->getManifoldByIndexInternal(i);
    const bool first = Body::of(manifold.getBody0()).moves();
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
      const btManifoldPoint& point = manifold.getContactPoint(k);
      if (point.getAppliedImpulse() <= 0) continue;
      visit(Body::of(first ? manifold.getBody0() : manifold.getBody1()), fromBullet(point.getPositionWorldOnB()),
            fromBullet(point.m_normalWorldOnB) * (point.getAppliedImpulse() * (first ? 1 : -1)));
    }
  }
}

void PhysicsWorld::visitPressedPairs(const std::function<void(const Body&, const Body&, const Vec3&)>& visit) const {
  for (const btPersistentManifold* manifold : bullet_->solvedManifolds()) {
    for (int k = 0; k < manifold->getNumContacts(); ++k) {
      const btManifoldPoint& point = manifold->getContactPoint(k);
      if (point.getAppliedImpulse() <= 0) continue;
      visit(Body::of(manifold->getBody0()), Body::of(manifold->getBody1()), fromBullet(point.getPositionWorldOnB()));
      break;
    }
  }
}

/// A turret's motor cannot move a wall or another vehicle, but it sweeps a light body aside.
void PhysicsWorld::stopMountsAtContacts() const {
  constexpr double lightShare = 0.01;  // Of the vehicle's mass.
  for (const btPersistentManifold* solved : bullet_->solvedManifolds()) {
    const btPersistentManifold& manifold = *solved;
    for (int k = 0; k < manifold.getNumContacts(); ++k) {
      const btManifoldPoint& point = manifold.getContactPoint(k);
      const auto stop = [&](const Body& own, const Body& other, int part, const btVector3& push) {
        const int mount = own.mountOfPart(part);
        if (mount < 0 || (other.moves() && other.setup().mass < lightShare * own.setup().mass)) return;
        const Vec3 place = (fromBullet(point.getPositionWorldOnB()) - own.pose().position) * own.axes();
        own.vehicle()->touchMount(mount, place, fromBullet(push) * own.axes());
      };
      stop(Body::of(manifold.getBody0()), Body::of(manifold.getBody1()), point.m_index0, point.m_normalWorldOnB);
      stop(Body::of(manifold.getBody1()), Body::of(manifold.getBody0()), point.m_index1, -point.m_normalWorldOnB);
    }
  }
}

void PhysicsWorld::prefetch(const Body& vehicle) const {
  constexpr int mostRows = 8;
  vehicle.gear()->prefetch();
  index_.prefetch(vehicle.slot);
  grouser::prefetch(vehicle.nearPavement.faces);
  const Terrain& terrain = *ground_.land.terrain;
  const double radius = vehicle.gear()->layout().hull.high.z;
  const CellRange cells = terrain.cellsUnder(Box{vehicle.centreOfMass(), vehicle.centreOfMass()}.grown(radius));
  for (int z = cells.z0; z <= std::min(cells.z1, cells.z0 + mostRows); ++z) {
    grouser::prefetch(terrain.storedHeights(cells.x0, cells.x0, z).data(), 16);
    grouser::prefetch(&terrain.material(cells.x0, z));
  }
}

void PhysicsWorld::advance(std::span<Body*> vehicles) {
  solveWheels(vehicles);
  // Short loops let the processor overlap the arithmetic of several vehicles.
  for (Body* vehicle : vehicles) {
    if (!vehicle->isInBullet()) vehicle->coast();
  }
  for (Body* vehicle : vehicles) {
    if (!vehicle->isInBullet()) index_.note(*vehicle, reachOf(*vehicle));
  }
  for (Body* vehicle : vehicles) {
    ContactStatus& status = statuses_[vehicle->slot];
    status.rested = !vehicle->isInBullet() && !status.crowded;
    if (vehicle->isInBullet()) continue;
    vehicle->countStillness();
    vehicle->gear()->roll();
    // Probe now, while the vehicle is in the CPU cache. `rest` probes again if another body turns out to be in reach.
    if (status.rested)
      status.touches = probeGround(ground_, *vehicle, {}) || hasFallen(*vehicle, *ground_.land.terrain);
  }
}

void PhysicsWorld::step(const ForEach& forEach) {
  for (Body* vehicle : vehiclesInBullet_) {
    for (const GroundBody& groundBody : vehicle->gear()->groundBodies) Body::of(groundBody).bullet().activate();
  }
  bullet_->step(joints_, forEach);
  if (std::ranges::any_of(vehiclesInBullet_,
                          [](const Body* vehicle) { return !vehicle->vehicle()->mountAngles().empty(); }))
    stopMountsAtContacts();
  const auto readOne = [this](std::size_t i) {
    const std::size_t vehicles = vehiclesInBullet_.size();
    Body& body = *(i < vehicles ? vehiclesInBullet_[i] : dynamicProps_[i - vehicles]);
    // Bullet zeroes a body's velocity as it falls asleep, so read it once more before skipping it.
    if (!body.bullet().isActive() && body.velocity() == Vec3(0)) return;
    body.readBullet();
    if (body.gear()) body.gear()->roll();
    resolveTunnelling(body);
    index_.note(body, body.gear() ? reachOf(body) : body.bounds());
  };
  forEach(vehiclesInBullet_.size() + dynamicProps_.size(), std::cref(readOne), lightWork);
  index_.refile();
}

void PhysicsWorld::rest(int slot, Body& vehicle) {
  thread_local std::vector<Body*> nearby;
  nearby.clear();
  index_.visitNeighbours(slot, [&](Body& other) {
    if (vehicle.filter().meets(other.filter()) && isWithinReach(vehicle, other) && !other.setup().isWalker &&
        !vehicle.passesThrough(other))
      nearby.push_back(&other);
  });
  ContactStatus& status = statuses_[slot];
  status.crowded = !nearby.empty();
  status.nearBreakable =
      std::ranges::any_of(nearby, [](const Body* body) { return body->setup().strength < infinity; });
  if (status.crowded) vehicle.wake();
  if (std::exchange(status.rested, !status.crowded) && !status.crowded) return;
  status.touches = probeGround(ground_, vehicle, nearby) || hasFallen(vehicle, *ground_.land.terrain) ||
                   !vehicle.gear()->groundBodies.empty();
}

void PhysicsWorld::keepInBullet(Body& vehicle) {
  constexpr int lingering = 20;  // Steps of hysteresis: re-entering Bullet costs more than staying in it.
  statuses_[vehicle.slot].stepsLeft = lingering;
  vehicle.wake();
  if (!vehicle.isInBullet()) enter(vehicle);
}

void PhysicsWorld::updateWheelContacts(const ForEach& forEach, bool all) {
  for (auto entry = vehicles_.begin(); all && entry != vehicles_.end(); ++entry) {
    statuses_[entry->first].rested = false;
    index_.note(*entry->second, reachOf(*entry->second));
  }
  index_.refile();
  const auto restOne = [this](std::size_t i) { rest(vehicles_[i].first, *vehicles_[i].second); };
  forEach(vehicles_.size(), std::cref(restOne), lightWork);
  nearBreakables_.clear();
  for (const auto& [slot, vehicle] : vehicles_) {
    if (statuses_[slot].nearBreakable) nearBreakables_.push_back(vehicle->id);
    if (!statuses_[slot].touches) continue;
    keepInBullet(*vehicle);
    for (const GroundBody& groundBody : vehicle->gear()->groundBodies) {
      if (Body::of(groundBody).gear()) keepInBullet(Body::of(groundBody));
    }
  }
  for (const HitchJoint& joint : joints_) {
    keepInBullet(*joint.tower);
    keepInBullet(*joint.trailer);
  }
  for (std::size_t i = vehiclesInBullet_.size(); i-- > 0;) {
    if (--statuses_[vehiclesInBullet_[i]->slot].stepsLeft == 0) leave(*vehiclesInBullet_[i]);
  }
}

/// Lifts a body that has tunnelled into the terrain, which has no thickness for Bullet to push against. Off the
/// terrain's edge, stops the body at `floor`.
void PhysicsWorld::resolveTunnelling(Body& body) const {
  const Terrain& terrain = *ground_.land.terrain;
  if (body.clearOfTerrain && !hasFallen(body, terrain)) return;
  const Vec3 centre = body.centreOfMass();
  const bool overGround = terrain.covers(centre) && body.setup().filter.meets(ground_.filter);
  const Vec3 normal = overGround ? terrain.normalAt(centre, 0.1) : upward;
  const Vec3 lowest = body.furthestAlong(-normal);
  const double sunk = (overGround ? terrain.groundAt(lowest).y : floor()) - lowest.y;
  const double slack = 0.03 * std::min(1.0, glm::distance(centre, lowest));
  if (sunk <= slack || (overGround && !terrain.covers(lowest))) return;
  Transform pose = body.pose();
  pose.position.y += sunk - slack / 2;
  body.setPose(pose);
  if (!overGround) body.setVelocity(Vec3(0), Vec3(0));
}

}  // namespace grouser
