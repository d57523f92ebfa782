#include "simcore/physics/body.h"

#include <btBulletDynamicsCommon.h>

#include "simcore/physics/bullet_math.h"

namespace grouser {
namespace {

constexpr Surface vehicleSkin{0.35F, 0.02F};

}  // namespace

Body::Body(BodySetup setup) : setup_(std::move(setup)) {
  btVector3 inertia(0, 0, 0);
  if (moves()) setup_.shape->bullet().calculateLocalInertia(setup_.mass, inertia);
  rigid_ = std::make_unique<btRigidBody>(setup_.mass, nullptr, &setup_.shape->bullet(), inertia);
  rigid_->setUserPointer(this);
  // Bullet multiplies the two bodies' values, which makes this their geometric mean.
  rigid_->setFriction(std::sqrt(setup_.surface.grip));
  // Bullet's own threshold, 0.8 m/s, would freeze a block that is still sliding.
  rigid_->setSleepingThresholds(0.05, 0.05);
  setPose(setup_.pose);
}

Body::Body(Id id, const Transform& pose, const VehicleSpec& vehicle, LayerFilter filter)
    : Body({id, pose, std::make_shared<CollisionShape>(vehicle), vehicle.mass, vehicleSkin, filter}) {
  gear_ = std::make_unique<RunningGear>(vehicle);
  rigid_->setMassProps(vehicle.mass, toBullet(vehicle.inertia));
  rigid_->updateInertiaTensor();
  rigid_->setActivationState(DISABLE_DEACTIVATION);
}

Body::~Body() = default;

Body& Body::of(const btCollisionObject* object) { return *static_cast<Body*>(object->getUserPointer()); }

Transform Body::pose() const {
  const btQuaternion turn = rigid_->getOrientation();
  const Quat rotation(turn.w(), turn.x(), turn.y(), turn.z());
  return {centreOfMass() - rotation * setup_.shape->centre(), rotation, setup_.pose.scale};
}

void Body::setPose(const Transform& pose) {
  const Quat& turn = pose.rotation;
  rigid_->setCenterOfMassTransform(btTransform(btQuaternion(turn.x, turn.y, turn.z, turn.w),
                                               toBullet(pose.position + turn * setup_.shape->centre())));
}

Vec3 Body::centreOfMass() const { return fromBullet(rigid_->getCenterOfMassPosition()); }
Mat3 Body::axes() const { return fromBullet(rigid_->getWorldTransform().getBasis()); }
Vec3 Body::velocity() const { return fromBullet(rigid_->getLinearVelocity()); }
Vec3 Body::spin() const { return fromBullet(rigid_->getAngularVelocity()); }

void Body::setVelocity(const Vec3& velocity, const Vec3& spin) {
  rigid_->setLinearVelocity(toBullet(velocity));
  rigid_->setAngularVelocity(toBullet(spin));
}

void Body::push(const Vec3& impulse, const Vec3& point) {
  rigid_->activate();
  rigid_->applyImpulse(toBullet(impulse), toBullet(point - centreOfMass()));
}

void Body::setMass(double mass) {
  btVector3 inertia;
  setup_.shape->bullet().calculateLocalInertia(mass, inertia);
  rigid_->setMassProps(mass, inertia);
  rigid_->updateInertiaTensor();
}

Box Body::bounds() const {
  const btBroadphaseProxy* proxy = rigid_->getBroadphaseProxy();
  return {fromBullet(proxy->m_aabbMin), fromBullet(proxy->m_aabbMax)};
}

// The world's own ray test shares one stack, so it cannot be used from several threads.
std::optional<RayHit> Body::castRay(const Vec3& from, const Vec3& to) const {
  const std::optional<Vec2> span = intersect({from, to - from}, bounds());
  if (!span || span->x > 1) return {};
  btCollisionWorld::ClosestRayResultCallback result(toBullet(from), toBullet(to));
  const btMatrix3x3& unturned = btMatrix3x3::getIdentity();
  btCollisionWorld::rayTestSingle(btTransform(unturned, toBullet(from)), btTransform(unturned, toBullet(to)),
                                  rigid_.get(), rigid_->getCollisionShape(), rigid_->getWorldTransform(), result);
  if (!result.hasHit()) return {};
  return RayHit{result.m_closestHitFraction, fromBullet(result.m_hitNormalWorld)};
}

bool Body::mayBeNear(std::span<const Vec3> line, double reach) const {
  if (!setup_.shape->isMesh()) return true;
  std::vector<Vec3> local;
  local.reserve(line.size());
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
