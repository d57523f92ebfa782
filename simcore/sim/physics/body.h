// A rigid body of the simulation, which may carry a vehicle.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "simcore/core/id.h"
#include "simcore/sim/physics/collision_shape.h"
#include "simcore/sim/physics/face_cache.h"
#include "simcore/sim/physics/motion.h"
#include "simcore/sim/state/input.h"
#include "simcore/vehicle/vehicle.h"

class btCollisionObject;
class btRigidBody;
class btTransform;

namespace grouser {

/// Two bodies meet when each one's mask has the other's layer.
struct LayerFilter {
  std::uint32_t layer = 1;
  std::uint32_t mask = ~0U;

  bool meets(const LayerFilter& other) const { return (mask & other.layer) && (other.mask & layer); }
};

struct BodySetup {
  Id id;
  Transform pose;  ///< The entity's. Its scale is already in the shape.
  std::shared_ptr<const CollisionShape> shape;
  double mass = 0;  ///< Zero for a fixed body.
  Surface surface;
  LayerFilter filter;
  /// Its controller moves it. Rays, sweeps and blasts find it, but Bullet and the wheels do not.
  bool isWalker = false;
};

struct RayHit {
  double fraction = 0;
  Vec3 normal{0};
};

/// What all vehicles of one description share.
struct VehicleModel {
  explicit VehicleModel(const VehicleSpec& spec) : layout(spec), shape(spec) {}

  GearLayout layout;
  CollisionShape shape;
};

/// How drivers learn of a body: from the lane lists, by their rays, or both.
enum class TrafficRole { None, InLane, Astray };

/// It holds its own motion, of which Bullet has a copy while the body
/// is in Bullet's world.
class Body : public HostBody {
 public:
  explicit Body(BodySetup setup);
  Body(Id entity, const Transform& pose, const std::shared_ptr<const VehicleModel>& model, LayerFilter filter);
  ~Body();

  static Body& of(const btCollisionObject* object);
  static Body& of(const GroundBody& under) { return *static_cast<Body*>(under.body); }

  const BodySetup& setup() const { return setup_; }
  bool moves() const { return setup_.mass > 0; }
  const LayerFilter& filter() const { return filter_; }
  /// These two are null unless it carries a vehicle.
  Vehicle* vehicle() const { return vehicle_ ? &*vehicle_ : nullptr; }
  RunningGear* gear() const { return vehicle_ ? &vehicle_->gear() : nullptr; }
  btRigidBody& bullet() const { return *rigid_; }
  btTransform bulletPose() const;

  const Motion& motion() const { return motion_; }
  Transform pose() const { return {motion_.centre - motion_.axes * shapeCentre_, motion_.rotation, scale_}; }
  /// A body that is in a world is moved by PhysicsWorld::move.
  void setPose(const Transform& pose);
  const Vec3& centreOfMass() const { return motion_.centre; }
  const Mat3& axes() const { return motion_.axes; }
  const Vec3& velocity() const { return motion_.velocity; }
  const Vec3& spin() const { return motion_.spin; }
  void setVelocity(const Vec3& velocity, const Vec3& spin);
  /// Wakes it, and applies an impulse at a point of the world.
  void push(const Vec3& impulse, const Vec3& point);
  /// Its inertia changes in step. Not for vehicles.
  void setMass(double mass);
  Box bounds() const { return motion_.around(localBounds_); }
  const Box& localBounds() const { return localBounds_; }
  std::optional<RayHit> castRay(const Vec3& from, const Vec3& to) const;
  /// False only if nothing of it is within `reach` of the line through the points.
  bool mayBeNear(std::span<const Vec3> line, double reach) const;

  bool isInBullet() const { return inBullet_; }
  /// On entering, Bullet's copy is brought up to date.
  void setInBullet(bool in);
  /// Takes the motion that Bullet's step has given it.
  void readBullet();
  /// A step for a vehicle that is not in Bullet's world.
  void coast() { motion_.coast(vehicle_->spec().inertia); }
  /// Prefetches the members that a step reads, which are those before `localBounds_`.
  void prefetch() const;

  int slot = -1;  ///< In the BodyIndex.
  /// The hull is well above the terrain, so Bullet need not test the two against each other.
  bool clearOfTerrain = false;
  bool isAway = false;  ///< It is out of the world, as a character inside a vehicle is, and no query finds it.
  TrafficRole role = TrafficRole::None;
  FaceCache nearPavement;
  std::vector<std::pair<Id, FaceCache>> nearMeshes;  ///< Of the fixed bodies whose bounds it is within.

 private:
  bool inBullet_ = false;
  LayerFilter filter_;
  Motion motion_;
  Vec3 shapeCentre_{0};
  Vec3 scale_{1};
  mutable std::optional<Vehicle> vehicle_;
  Box localBounds_;
  BodySetup setup_;
  std::unique_ptr<btRigidBody> rigid_;
};

/// A vehicle's velocity in its own axes, with the gravity of the coming step. The wheels must see that, or a parked
/// vehicle creeps.
inline Velocity ownVelocity(const Body& vehicle) {
  return {Vec3f((vehicle.velocity() - Vec3(0, gravity * stepSeconds, 0)) * vehicle.axes()),
          Vec3f(vehicle.spin() * vehicle.axes())};
}

}  // namespace grouser
