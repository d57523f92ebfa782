#include "simcore/sim/physics/sweep.h"

#include <optional>

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletDynamicsCommon.h>

#include "simcore/sim/physics/bullet_math.h"

namespace grouser {
namespace {

btCapsuleShape shapeOf(const Capsule& capsule) {
  return {capsule.radius, std::max(capsule.height - 2 * capsule.radius, 0.0)};
}

btTransform centreOf(const Capsule& capsule, const Vec3& place) {
  return btTransform(btMatrix3x3::getIdentity(), toBullet(place + upward * (capsule.height / 2)));
}

Box boxAbout(const Capsule& capsule, const Vec3& place) {
  return {place - flat(Vec3(capsule.radius)), place + Vec3(capsule.radius, capsule.height, capsule.radius)};
}

bool admits(const SweepFilter& filter, const Body& body) {
  return &body != filter.own && &body != filter.pusher && filter.layers.meets(body.setup().filter);
}

struct FirstHit : btCollisionWorld::ConvexResultCallback {
  explicit FirstHit(const Vec3& move) : direction(glm::normalize(move)) {}

  btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result, bool) override {
    const Vec3 normal = unitOr(fromBullet(result.m_hitNormalLocal), -direction);
    if (glm::dot(normal, direction) < -1e-3 && result.m_hitFraction < m_closestHitFraction) {
      m_closestHitFraction = result.m_hitFraction;
      hit = {result.m_hitFraction, fromBullet(result.m_hitPointLocal), normal, &Body::of(result.m_hitCollisionObject)};
    }
    return m_closestHitFraction;
  }

  Vec3 direction;
  std::optional<SweepHit> hit;
};

}  // namespace

std::optional<SweepHit> sweep(const PhysicsWorld& world, const Capsule& capsule, const Vec3& from, const Vec3& move,
                              const SweepFilter& filter) {
  if (glm::length(move) < 1e-9) return {};
  const btCapsuleShape shape = shapeOf(capsule);
  FirstHit first(move);
  const auto test = [&](const Body& body) {
    if (!admits(filter, body)) return;
    btRigidBody& rigid = body.bullet();
    btCollisionWorld::objectQuerySingle(&shape, centreOf(capsule, from), centreOf(capsule, from + move), &rigid,
                                        rigid.getCollisionShape(), body.bulletPose(), first, 0);
  };
  test(world.terrain());
  Box swept = boxAbout(capsule, from);
  swept.add(boxAbout(capsule, from + move));
  world.visitBodies(swept.grown(0.05), std::cref(test));
  return first.hit;
}

std::optional<SweepHit> sweepBall(const PhysicsWorld& world, double radius, const Vec3& centre, const Vec3& move,
                                  const SweepFilter& filter) {
  return sweep(world, {radius, 2 * radius}, centre - upward * radius, move, filter);
}

Overlap deepestOverlap(const PhysicsWorld& world, const Capsule& capsule, const Vec3& place,
                       const SweepFilter& filter) {
  const btCapsuleShape shape = shapeOf(capsule);
  const Box around = boxAbout(capsule, place);
  Overlap deepest;
  world.visitBodies(around, [&](const Body& body) {
    if (!admits(filter, body)) return;
    const btTransform pose = body.bulletPose();
    const auto test = [&](const btCollisionShape* part, const btTransform& within = btTransform::getIdentity()) {
      btVoronoiSimplexSolver simplex;
      btGjkEpaPenetrationDepthSolver depth;
      btGjkPairDetector::ClosestPointInput input;
      input.m_transformA = centreOf(capsule, place);
      input.m_transformB = pose * within;
      btPointCollector nearest;
      btGjkPairDetector(&shape, static_cast<const btConvexShape*>(part), &simplex, &depth)
          .getClosestPoints(input, nearest, nullptr);
      if (nearest.m_hasResult && -nearest.m_distance > glm::length(deepest.wayOut))
        deepest = {fromBullet(nearest.m_normalOnBInWorld) * -nearest.m_distance, &body};
    };
    const btCollisionShape* whole = body.bullet().getCollisionShape();
    if (whole->isConvex()) return test(whole);
    if (whole->isCompound()) {
      const auto* parts = static_cast<const btCompoundShape*>(whole);
      for (int i = 0; i < parts->getNumChildShapes(); ++i) test(parts->getChildShape(i), parts->getChildTransform(i));
      return;
    }
    const Box local = Box{around.low - body.centreOfMass(), around.high - body.centreOfMass()}.transformed(
        Mat4(glm::transpose(body.axes())));
    body.setup().shape->visitFaces(local, [&](const Face& face) {
      btTriangleShape triangle(toBullet(face[0]), toBullet(face[1]), toBullet(face[2]));
      triangle.setMargin(0);
      test(&triangle);
    });
  });
  return deepest;
}

}  // namespace grouser
