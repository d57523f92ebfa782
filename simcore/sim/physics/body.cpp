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
  btVector3 low;
  btVector3 high;
  setup_.shape->bullet().getAabb(btTransform::getIdentity(), low, high);
  localBounds_ = Box{fromBullet(low), fromBullet(high)}.grown(gContactBreakingThreshold);
  btVector3 inertia(0, 0, 0);
  if (moves()) setup_.shape->bullet().calculateLocalInertia(setup_.mass, inertia);
  rigid_ = std::make_unique<btRigidBody>(setup_.mass, nullptr, &setup_.shape->bullet(), inertia);
  rigid_->setUserPointer(this);
  // Bullet multiplies the two bodies' friction values, so storing square roots gives their geometric mean.
  rigid_->setFriction(std::sqrt(setup_.surface.grip));
  // Bullet's own threshold, 0.8 m/s, would freeze a block that is still sliding.
  rigid_->setSleepingThresholds(0.03, 0.03);
  setPose(setup_.pose);
}

Body::Body(Id entity, const Transform& pose, const std::shared_ptr<const VehicleModel>& model, LayerFilter filter)
    : Body({entity, pose, {model, &model->shape}, model->layout.spec.mass, vehicleSkin, filter}) {
  vehicle_.emplace(std::shared_ptr<const GearLayout>(model, &model->layout), TimeStep{stepSeconds, gravity});
  rigid_->setMassProps(setup_.mass, toBullet(vehicle_->spec().inertia));
  rigid_->updateInertiaTensor();
  rigid_->setActivationState(DISABLE_DEACTIVATION);
}

Body::~Body() = default;

Body& Body::of(const btCollisionObject* object) { return *static_cast<Body*>(object->getUserPointer()); }

btTransform Body::bulletPose() const {
  const Mat3& m = motion_.axes;
  return btTransform({m[0].x, m[1].x, m[2].x, m[0].y, m[1].y, m[2].y, m[0].z, m[1].z, m[2].z},
                     toBullet(motion_.centre));
}

void Body::setPose(const Transform& pose) {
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

SavedBody Body::save() const { return {motion_, rigid_->getActivationState(), rigid_->getDeactivationTime()}; }

void Body::restore(const SavedBody& saved) {
  motion_ = saved.motion;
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

void Body::prefetch() const {
  grouser::prefetch(this, reinterpret_cast<const char*>(&localBounds_) - reinterpret_cast<const char*>(this));
}

void Body::push(const Vec3& impulse, const Vec3& point) {
  rigid_->activate();
  const Vec3 twist = glm::cross(point - centreOfMass(), impulse) * axes();
  setVelocity(velocity() + impulse * rigid_->getInvMass(),
              spin() + axes() * (twist * fromBullet(rigid_->getInvInertiaDiagLocal())));
}

void Body::setMass(double mass) {
  btVector3 inertia;
  setup_.shape->bullet().calculateLocalInertia(mass, inertia);
  rigid_->setMassProps(mass, inertia);
  rigid_->updateInertiaTensor();
}

// Tests this body directly: Bullet's world ray test shares one traversal stack, and so is not thread-safe.
std::optional<RayHit> Body::castRay(const Vec3& from, const Vec3& to) const {
  const std::optional<Vec2> span = intersect({from, to - from}, bounds());
  if (!span || span->x > 1) return {};
  btCollisionWorld::ClosestRayResultCallback result(toBullet(from), toBullet(to));
  const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
  btCollisionWorld::rayTestSingle(btTransform(unturned, toBullet(from)), btTransform(unturned, toBullet(to)),
                                  rigid_.get(), rigid_->getCollisionShape(), bulletPose(), result);
  if (!result.hasHit()) return {};
  return RayHit{result.m_closestHitFraction, fromBullet(result.m_hitNormalWorld)};
}

bool Body::mayBeNear(std::span<const Vec3> line, double reach) const {
  if (!setup_.shape->isMesh()) return true;
  thread_local std::vector<Vec3> local;
  local.clear();
  for (const Vec3& point : line) local.push_back((point - centreOfMass()) * axes());
  bool near = false;
  const auto test = [&](const Face& face) {
    if (near) return;
    const Box box = boundsOfFace(face).grown(reach);
    const Vec3 normal = unitOr(glm::cross(face[1] - face[0], face[2] - face[0]), upward);
    for (std::size_t i = 1; i < local.size() && !near; ++i) {
      const double a = glm::dot(local[i - 1] - face[0], normal);
      const double b = glm::dot(local[i] - face[0], normal);
      near = std::min(a, b) <= reach && std::max(a, b) >= -reach &&
             box.touches({glm::min(local[i - 1], local[i]), glm::max(local[i - 1], local[i])});
    }
  };
  setup_.shape->visitFaces(boundsOf(local).grown(reach), std::cref(test));
  return near;
}

}  // namespace grouser
