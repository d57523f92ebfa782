#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "simcore/base/id.h"
#include "simcore/physics/collision_shape.h"
#include "simcore/physics/face_cache.h"
#include "simcore/physics/running_gear.h"

class btCollisionObject;
class btRigidBody;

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

/// How drivers learn of a body: from the lane lists, by their rays, or both.
enum class TrafficRole { None, InLane, Astray };

/// A rigid body, and for a vehicle its running gear.
class Body {
 public:
  explicit Body(BodySetup setup);
  Body(Id id, const Transform& pose, const VehicleSpec& vehicle, LayerFilter filter);
  ~Body();

  static Body& of(const btCollisionObject* object);

  const BodySetup& setup() const { return setup_; }
  bool moves() const { return setup_.mass > 0; }
  RunningGear* gear() const { return gear_.get(); }
  btRigidBody& bullet() const { return *rigid_; }

  Transform pose() const;
  void setPose(const Transform& pose);
  Vec3 centreOfMass() const;
  Mat3 axes() const;
  Vec3 velocity() const;
  Vec3 spin() const;
  void setVelocity(const Vec3& velocity, const Vec3& spin);
  /// Wakes it, and applies an impulse at a point of the world.
  void push(const Vec3& impulse, const Vec3& point);
  /// Its inertia changes in step. Not for vehicles.
  void setMass(double mass);
  /// In the world, as of the last collision pass.
  Box bounds() const;
  std::optional<RayHit> castRay(const Vec3& from, const Vec3& to) const;
  /// False only if nothing of it is within `reach` of the line through the points.
  bool mayBeNear(std::span<const Vec3> line, double reach) const;

  /// The hull is well above the terrain, so Bullet need not test the two against each other.
  bool clearOfTerrain = false;
  FaceCache nearPavement;
  std::vector<std::pair<Id, FaceCache>> nearMeshes;  ///< Of the fixed bodies whose bounds it is within.
  TrafficRole role = TrafficRole::None;
  bool isAway = false;  ///< Nothing finds it.

 private:
  BodySetup setup_;
  std::unique_ptr<btRigidBody> rigid_;
  std::unique_ptr<RunningGear> gear_;
};

}  // namespace grouser
