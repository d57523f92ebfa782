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
class btCompoundShape;
class btRigidBody;
class btTransform;

namespace grouser {

/// Collision filter: two bodies collide when each one's mask includes the other's layer.
struct LayerFilter {
  std::uint32_t layer = 1;
  std::uint32_t mask = ~0U;

  bool meets(const LayerFilter& other) const { return (mask & other.layer) && (other.mask & layer); }
};

struct BodySetup {
  Id id;
  Transform pose;  ///< The entity's world pose. Its scale is already baked into `shape`.
  std::shared_ptr<const CollisionShape> shape;
  double mass = 0;  ///< In kg. Zero for a fixed body.
  Surface surface;
  LayerFilter filter;
  /// A character, moved by its controller, or a game's obstacle. Rays, sweeps and blasts hit it; Bullet and the wheels
  /// do not.
  bool isWalker = false;
  double strength = infinity;  ///< The impulse that breaks a fixed body, in N·s.
  Id owner;                    ///< The entity of a collider. For a piece of a row, it differs from `id`.
};

struct RayHit {
  double fraction = 0;
  Vec3 normal{0};
};

/// The running-gear layout and collision shape, shared by all vehicles with an equal VehicleSpec.
struct VehicleModel {
  explicit VehicleModel(const VehicleSpec& spec) : layout(spec), shape(spec) {}

  GearLayout layout;
  CollisionShape shape;
};

/// All of a body that changes, other than its vehicle and the contacts that Bullet remembers.
struct SavedBody {
  Motion motion;
  int activation = 0;  ///< Bullet's: awake or asleep.
  double stillSeconds = 0;
  int stillSteps = 0;  ///< A vehicle's count toward sleep.
};

/// How drivers learn of a body: from the lane lists, by their rays, or both.
enum class TrafficRole { None, InLane, Astray };

/// A rigid body. It owns its pose and velocity; Bullet has a copy only while the body is in Bullet's world.
class Body : public HostBody {
 public:
  explicit Body(BodySetup setup);
  Body(Id entity, const Transform& pose, const std::shared_ptr<const VehicleModel>& model, LayerFilter filter);
  ~Body();

  static Body& of(const btCollisionObject* object);
  static Body& of(const GroundBody& under) { return *static_cast<Body*>(under.body); }

  const BodySetup& setup() const { return setup_; }
  bool moves() const { return setup_.mass > 0; }
  /// A kinematic body is moved along a path. Nothing can push it, but it carries what stands on it.
  bool isKinematic() const { return isKinematic_; }
  void makeKinematic();
  const LayerFilter& filter() const { return filter_; }
  /// `vehicle` and `gear` are null unless the body carries a vehicle.
  Vehicle* vehicle() const { return vehicle_ ? &*vehicle_ : nullptr; }
  RunningGear* gear() const { return vehicle_ ? &vehicle_->gear() : nullptr; }
  btRigidBody& bullet() const { return *rigid_; }
  btTransform bulletPose() const;

  const Motion& motion() const { return motion_; }
  Transform pose() const { return {motion_.centre - motion_.axes * shapeCentre_, motion_.rotation, scale_}; }
  /// Does not update the broadphase: use PhysicsWorld::move for a body that is in a world.
  void setPose(const Transform& pose);
  const Vec3& centreOfMass() const { return motion_.centre; }
  const Mat3& axes() const { return motion_.axes; }
  const Vec3& velocity() const { return motion_.velocity; }
  const Vec3& spin() const { return motion_.spin; }
  void setVelocity(const Vec3& velocity, const Vec3& spin);
  SavedBody save() const;
  /// Like `setPose`, this does not update the broadphase.
  void restore(const SavedBody& saved);
  /// Wakes the body and applies an impulse J (N·s) at a world point: Δv = J / m, Δω = I⁻¹ (r × J).
  void push(const Vec3& impulse, const Vec3& point);
  /// Turns the shapes of a vehicle's turrets and guns to their present angles.
  void poseMounts();
  /// The mount that a part of the vehicle's shape belongs to, or -1.
  int mountOfPart(int part) const;
  /// The tip of a solid gun, from the centre of mass and in the body's axes.
  const std::optional<Vec3>& muzzle() const { return muzzle_; }
  bool passesThrough(const Body& other) const { return std::ranges::find(hitchedTo, other.id) != hitchedTo.end(); }

  Box bounds() const { return motion_.around(localBounds_); }
  const Box& localBounds() const { return localBounds_; }
  std::optional<RayHit> castRay(const Vec3& from, const Vec3& to) const;
  /// The point of its shape, apart from a gun, that lies furthest in a direction. Both are in the world.
  Vec3 furthestAlong(const Vec3& direction) const;

  bool isInBullet() const { return inBullet_; }
  /// Records whether the body is in Bullet's world. On entry, copies the pose and velocity to Bullet.
  void setInBullet(bool in);
  /// Copies the pose and velocity back from Bullet after its step.
  void readBullet();
  /// Integrates one step for a vehicle that is outside Bullet's world.
  void coast() { motion_.coast(vehicle_->spec().inertia); }
  /// A vehicle that has stood still for half a second sleeps, and is not stepped. Any velocity that it is given wakes
  /// it.
  bool isAsleep() const {
    return stillSteps_ == stepsToSleep && motion_.velocity == Vec3(0) && motion_.spin == Vec3(0);
  }
  void wake() { stillSteps_ = 0; }
  /// Call after each `coast`.
  void countStillness();
  /// Prefetches the members that a step reads, which are those before `setup_`.
  void prefetch() const;

  int slot = -1;  ///< The body's entry in the BodyIndex.
  /// The hull is well above the terrain, so Bullet need not test the two against each other.
  bool clearOfTerrain = false;
  bool isAway = false;  ///< It is out of the world, as a character inside a vehicle is, and no query finds it.
  TrafficRole role = TrafficRole::None;
  bool isCoupled = false;     ///< A hitch joins it to another vehicle.
  std::vector<Id> hitchedTo;  ///< The vehicles that it overlaps by design, and so does not collide with.
  FaceCache nearPavement;
  std::vector<std::pair<Id, FaceCache>> nearMeshes;  ///< Cached triangles of each mesh body within reach.

 private:
  static constexpr int stepsToSleep = stepsPerSecond / 2;

  void measureBounds();

  int stillSteps_ = 0;
  bool inBullet_ = false;
  bool isKinematic_ = false;
  LayerFilter filter_;
  Motion motion_;
  Vec3 shapeCentre_{0};
  Vec3 scale_{1};
  mutable std::optional<Vehicle> vehicle_;
  Box localBounds_;
  std::optional<Vec3> muzzle_;
  BodySetup setup_;
  /// Only a vehicle with solid mounts has a shape of its own: the shared parts, and then the mounts.
  std::unique_ptr<btCompoundShape> ownShape_;
  std::vector<int> partMounts_;
  std::vector<double> posedAngles_;
  std::unique_ptr<btRigidBody> rigid_;
};

/// A vehicle's velocity in its local frame, plus the coming step's gravity, g Δt. The wheel solver must cancel that
/// term too, or a vehicle parked on a slope creeps.
inline Velocity ownVelocity(const Body& vehicle) {
  return {Vec3f((vehicle.velocity() - Vec3(0, gravity * stepSeconds, 0)) * vehicle.axes()),
          Vec3f(vehicle.spin() * vehicle.axes())};
}

}  // namespace grouser
