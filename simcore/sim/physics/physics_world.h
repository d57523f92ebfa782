// Owns the rigid bodies, and steps them with the wheel solver and Bullet.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "simcore/core/for_each.h"
#include "simcore/sim/physics/body_index.h"
#include "simcore/sim/physics/ground.h"
#include "simcore/sim/physics/vehicle_solving.h"

namespace grouser {

class BulletWorld;

/// A vehicle is in Bullet's world only while another body is within its reach or its hull is near the ground, because
/// Bullet's bookkeeping costs more than the rest of a vehicle's step. A fixed body is added to Bullet when a moving
/// body first comes near.
class PhysicsWorld {
 public:
  explicit PhysicsWorld(Ground ground);
  ~PhysicsWorld();

  const Ground& ground() const { return ground_; }
  void setGround(Ground ground);
  const Body& terrain() const { return *terrain_; }
  /// The height at which what has fallen off the edge of the terrain stops.
  double floor() const;

  Body& add(std::unique_ptr<Body> body);
  Body& addVehicle(Id id, const Transform& pose, const VehicleSpec& spec, LayerFilter filter);
  /// Until the next `updateWheelContacts`, vehicles may still point at the body.
  void remove(Id id);
  Body* find(Id id) const;
  /// Teleports a body and updates the broadphase. Unless it is a character, wakes the bodies at its new position.
  void move(Body& body, const Transform& pose);
  /// Puts a body back as it was saved, and wakes nothing.
  void restore(Body& body, const SavedBody& saved);
  /// Sets the hitches for the next step. Call it after any body is removed, and before `updateWheelContacts`.
  void setJoints(std::vector<HitchJoint> joints) { joints_ = std::move(joints); }
  /// Visits the bodies, other than the terrain, whose bounds meet the box. Safe from several threads.
  void visitBodies(const Box& box, const std::function<void(Body&)>& visit, bool thoseInLane = true) const;
  /// Call after any vehicle's TrafficRole has changed, and before `visitBodies` leaves out those in a lane.
  void noteRoles();
  /// Visits each loaded contact of the last step, with a moving body of the pair and the normal impulse on it (N·s).
  void visitContacts(const std::function<void(const Body&, const Vec3& point, const Vec3& impulse)>& visit) const;

  /// Visits each pair of bodies that pressed on each other in the last step and were awake, with one point of their
  /// contact. It finds none once a body has been removed since.
  void visitPressedPairs(const std::function<void(const Body&, const Body&, const Vec3& point)>& visit) const;
  /// The vehicles that had a breakable body within reach at the last `updateWheelContacts`.
  const std::vector<Id>& nearBreakables() const { return nearBreakables_; }

  // One simulation step calls `advance`, `step` and `updateWheelContacts`, in that order.
  /// Solves the wheels of `vehicles`, then integrates and probes the ground for those outside Bullet's world.
  /// Thread-safe as long as threads pass different vehicles. Leave out those that are asleep.
  void advance(std::span<Body*> vehicles);
  /// Steps Bullet's world, and reads back the bodies that it moved.
  void step(const ForEach& forEach);
  /// Finds the wheel contacts that `advance` could not, and moves vehicles into or out of Bullet's world. Pass `all`
  /// after an edit, to probe every vehicle again.
  void updateWheelContacts(const ForEach& forEach, bool all = false);

  /// Prefetches a vehicle's running gear and the ground under it. Call once Body::prefetch has loaded the body.
  void prefetch(const Body& vehicle) const;

 private:
  struct ContactStatus {
    bool rested = false;   ///< Already probed at this pose, against the ground only.
    bool crowded = false;  ///< A body was within its reach.
    bool touches = false;  ///< Bullet must test it against something.
    bool nearBreakable = false;
    std::uint8_t stepsLeft = 0;  ///< Steps until it leaves Bullet's world, barring new contact.
  };

  void enter(Body& body);
  void leave(Body& body);
  void rest(int slot, Body& vehicle);
  void keepInBullet(Body& vehicle);
  void stopMountsAtContacts() const;
  void resolveTunnelling(Body& body) const;

  Ground ground_;
  std::unique_ptr<Body> terrain_;
  std::map<Id, std::unique_ptr<Body>> bodies_;
  std::multimap<double, std::weak_ptr<const VehicleModel>> vehicleModels_;  ///< By mass.
  BodyIndex index_;
  std::vector<Body*> dynamicProps_;              ///< What Bullet moves, other than vehicles.
  std::vector<std::pair<int, Body*>> vehicles_;  ///< All vehicles, each with its BodyIndex slot.
  std::vector<ContactStatus> statuses_;          ///< By slot.
  std::vector<Body*> vehiclesInBullet_;          ///< The vehicles in Bullet's world.
  std::vector<HitchJoint> joints_;
  std::vector<Id> nearBreakables_;
  std::unique_ptr<BulletWorld> bullet_;
};

}  // namespace grouser
