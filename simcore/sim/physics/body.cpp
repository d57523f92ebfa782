#include "simcore/sim/physics/body.h"

#include <btBulletDynamicsCommon.h>

#include "simcore/core/prefetch.h"
#include "simcore/level/geometry/outline.h"
#include "simcore/sim/physics/bullet_math.h"

namespace grouser {
namespace {

constexpr Surface vehicleSkin{0.35F, 0.02F};

}  // namespace

Body::Body(BodySetup setup)
    : HostBody{setup.id},
      filter_(setup.filter),
      shapeCentre_(setup.shape->centre()),
      scale_(setup.pose.scale),
      setup_(std::move(setup)) {
  btVector3 inertia(0, 0, 0);
  if (moves()) setup_.shape->bullet().calculateLocalInertia(setup_.mass, inertia);
  rigid_ = std::make_unique<btRigidBody>(setup_.mass, nullptr, &setup_.shape->bullet(), inertia);
  rigid_->setUserPointer(this);
  // Bullet multiplies the two bodies' friction values, so storing square roots gives their geometric mean.
  rigid_->setFriction(std::sqrt(setup_.surface.grip));
  // Bullet's own threshold, 0.8 m/s, would freeze a block that is still sliding.
  rigid_->setSleepingThresholds(0.03, 0.03);
  measureBounds();
  setPose(setup_.pose);
}

Body::Body(Id entity, const Transform& pose, const std::shared_ptr<const VehicleModel>& model, LayerFilter filter)
    : Body({entity, pose, {model, &model->shape}, model->layout.spec.mass, vehicleSkin, filter}) {
  vehicle_.emplace(std::shared_ptr<const GearLayout>(model, &model->layout), TimeStep{stepSeconds, gravity});
  rigid_->setMassProps(setup_.mass, toBullet(vehicle_->spec().inertia));
  rigid_->updateInertiaTensor();
  rigid_->setActivationState(DISABLE_DEACTIVATION);
  measureBounds();

  const auto& mounts = model->shape.mounts();
  if (std::ranges::all_of(mounts, [](const auto& shape) { return !shape; })) return;
  ownShape_ = std::make_unique<btCompoundShape>(false);
  for (const auto& part : model->shape.parts()) ownShape_->addChildShape(btTransform::getIdentity(), part.get());
  partMounts_.assign(model->shape.parts().size(), -1);
  for (int mount = 0; mount < std::ssize(mounts); ++mount) {
    if (!mounts[mount]) continue;
    ownShape_->addChildShape(btTransform::getIdentity(), mounts[mount].get());
    partMounts_.push_back(mount);
  }
  rigid_->setCollisionShape(ownShape_.get());
  poseMounts();
}

void Body::measureBounds() {
  btVector3 low;
  btVector3 high;
  rigid_->getCollisionShape()->getAabb(btTransform::getIdentity(), low, high);
  localBounds_ = Box{fromBullet(low), fromBullet(high)}.grown(gContactBreakingThreshold);
  if (vehicle_ && vehicle_->spec().isTracked()) localBounds_.add(vehicle_->gear().layout().hull);
}

void Body::poseMounts() {
  if (!ownShape_ || posedAngles_ == vehicle_->mountAngles()) return;
  posedAngles_ = vehicle_->mountAngles();
  const std::vector<MountSpec>& mounts = vehicle_->spec().mounts;
  for (int part = 0; part < std::ssize(partMounts_); ++part) {
    const int mount = partMounts_[part];
    if (mount < 0) continue;
    const Transform pose = poseOf(mounts, posedAngles_, mount);
    const Quat& turn = pose.rotation;
    ownShape_->updateChildTransform(
        part, btTransform({turn.x, turn.y, turn.z, turn.w}, toBullet(pose.apply(shapeCentre_) - shapeCentre_)), false);
    if (mounts[mount].axis == MountAxis::Elevation)
      muzzle_ = barrelOf(mounts, posedAngles_, mount).origin - shapeCentre_;
  }
  ownShape_->recalculateLocalAabb();
  measureBounds();
}

int Body::mountOfPart(int part) const { return part >= 0 && part < std::ssize(partMounts_) ? partMounts_[part] : -1; }

void Body::makeKinematic() {
  assert(!moves());
  isKinematic_ = true;
  rigid_->setCollisionFlags(rigid_->getCollisionFlags() | btCollisionObject::CF_KINEMATIC_OBJECT);
}

Body::~Body() = default;

Body& Body::of(const btCollisionObject* object) { return *static_cast<Body*>(object->getUserPointer()); }

btTransform Body::bulletPose() const {
  const Mat3& m = motion_.axes;
  return btTransform({m[0].x, m[1].x, m[2].x, m[0].y, m[1].y, m[2].y, m[0].z, m[1].z, m[2].z},
                     toBullet(motion_.centre));
}

void Body::setPose(const Transform& pose) {
  wake();
  motion_.rotation = glm::normalize(pose.rotation);
  motion_.axes = glm::mat3_cast(motion_.rotation);
  motion_.centre = pose.position + motion_.axes * shapeCentre_;
  if (inBullet_) rigid_->setCenterOfMassTransform(bulletPose());
}

void Body::setVelocity(const Vec3& velocity, const Vec3& spin) {
  motion_.velocity = velocity;
  motion_.spin = spin;
  if (!inBullet_) return;
  rigid_->setLinearVelocity(toBullet(velocity));
  rigid_->setAngularVelocity(toBullet(spin));
}

SavedBody Body::save() const {
  return {motion_, rigid_->getActivationState(), rigid_->getDeactivationTime(), stillSteps_};
}

void Body::restore(const SavedBody& saved) {
  motion_ = saved.motion;
  stillSteps_ = saved.stillSteps;
  setInBullet(inBullet_);
  rigid_->forceActivationState(saved.activation);
  rigid_->setDeactivationTime(saved.stillSeconds);
}

void Body::setInBullet(bool in) {
  inBullet_ = in;
  setVelocity(motion_.velocity, motion_.spin);
  if (in) rigid_->setCenterOfMassTransform(bulletPose());
}

void Body::readBullet() {
  const btQuaternion turn = rigid_->getOrientation();
  motion_ = {fromBullet(rigid_->getCenterOfMassPosition()), Quat(turn.w(), turn.x(), turn.y(), turn.z()),
             fromBullet(rigid_->getWorldTransform().getBasis()), fromBullet(rigid_->getLinearVelocity()),
             fromBullet(rigid_->getAngularVelocity())};
}

void Body::countStillness() {
  constexpr double stillShare = 0.003;  // Of its wheels' creep speed, which makes 3 mm/s for a car.
  const GearLayout& layout = gear()->layout();
  const double slowest = stillShare * layout.stations[0].creepSpeed;
  const auto isSlow = [&](const Vec3& velocity) { return glm::dot(velocity, velocity) < slowest * slowest; };
  // One that a slight push has woken counts afresh, so that a steady push has time to get it moving.
  const bool isStill =
      stillSteps_ < stepsToSleep && isSlow(velocity()) && isSlow(spin() * layout.hull.size().z) &&
      vehicle_->driveline().powertrain.demand == 0 &&
      std::ranges::all_of(gear()->shafts, [&](const Shaft& shaft) { return std::abs(shaft.speed) < slowest; });
  stillSteps_ = isStill ? stillSteps_ + 1 : 0;
  if (stillSteps_ == stepsToSleep) setVelocity(Vec3(0), Vec3(0));
}

void Body::prefetch() const {
  grouser::prefetch(this, reinterpret_cast<const char*>(&setup_) - reinterpret_cast<const char*>(this));
}

void Body::push(const Vec3& impulse, const Vec3& point) {
  rigid_->activate();
  const Vec3 twist = glm::cross(point - centreOfMass(), impulse) * axes();
  setVelocity(velocity() + impulse * rigid_->getInvMass(),
              spin() + axes() * (twist * fromBullet(rigid_->getInvInertiaDiagLocal())));
}

// Tests this body directly: Bullet's world ray test shares one traversal stack, and so is not thread-safe.
std::optional<RayHit> Body::castRay(const Vec3& from, const Vec3& to) const {
  const std::optional<Vec2> span = intersect({from, to - from}, bounds());
  if (!span || span->x > 1) return {};
  btCollisionWorld::ClosestRayResultCallback result(toBullet(from), toBullet(to));
  const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
  btCollisionWorld::rayTestSingle(btTransform(unturned, toBullet(from)), btTransform(unturned, toBullet(to)),
                                  rigid_.get(), rigid_->getCollisionShape(), bulletPose(), result);
  std::optional<RayHit> hit;
  if (result.hasHit()) hit = {result.m_closestHitFraction, fromBullet(result.m_hitNormalWorld)};
  // The shape leaves out the part of a track that the suspension moves, so that is taken as a box.
  for (std::size_t i = 0; vehicle_ && i < vehicle_->spec().tracks.size(); ++i) {
    const std::span<const WheelSpec> wheels = vehicle_->spec().wheelsOf(vehicle_->spec().tracks[i]);
    const WheelSpec& first = wheels.front();
    const Box track{{first.planeX() - first.width / 2, 0, wheels.back().hub.z},
                    {first.planeX() + first.width / 2, first.hub.y + first.radius, first.hub.z}};
    const Ray own{(from - centreOfMass()) * axes() + shapeCentre_, (to - from) * axes()};
    const std::optional<Vec2> within = intersect(own, track);
    if (within && within->x > 0 && within->x < (hit ? hit->fraction : 1))
      hit = {within->x, axes()[0] * (own.direction.x > 0 ? -1.0 : 1.0)};
  }
  return hit;
}

Vec3 Body::furthestAlong(const Vec3& direction) const {
  const Vec3 own = direction * axes();
  Vec3 best = setup_.shape->extreme(own);
  for (int part = 0; part < std::ssize(partMounts_); ++part) {
    if (partMounts_[part] < 0 || vehicle_->spec().mounts[partMounts_[part]].axis != MountAxis::Traverse) continue;
    const btTransform& pose = ownShape_->getChildTransform(part);
    const auto& turret = static_cast<const btConvexShape&>(*ownShape_->getChildShape(part));
    const Vec3 corner = fromBullet(pose * turret.localGetSupportingVertex(toBullet(own) * pose.getBasis()));
    if (glm::dot(corner - best, own) > 0) best = corner;
  }
  return centreOfMass() + axes() * best;
}

}  // namespace grouser
