#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "simcore/core/for_each.h"
#include "simcore/sim/physics/body_index.h"
#include "simcore/sim/physics/ground.h"

namespace grouser {

class BulletWorld;

/// The bodies, and the Bullet world that collides them. A vehicle is in that world only while something is within its
/// reach or its hull is near the ground, for Bullet's bookkeeping costs more than all the rest of a vehicle's step.
/// A fixed body enters it when something first comes near.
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
  /// Until the next `restVehicles`, vehicles may still point at the body.
  void remove(Id id);
  Body* find(Id id) const;
  /// Puts a body somewhere else.
  void move(Body& body, const Transform& pose);
  /// Visits the bodies, other than the terrain, whose bounds meet the box. Safe from several threads.
  void visitBodies(const Box& box, const std::function<void(Body&)>& visit, bool thoseInLane = true) const;
  /// Visits where bodies bore on each other in the last step, with the one that moves and the impulse on it.
  void visitContacts(const std::function<void(const Body&, const Vec3& point, const Vec3& impulse)>& visit) const;

  // A step is these three, in order.
  /// Solves the wheels of some vehicles, and moves and rests those that are not in Bullet's world. Several threads may
  /// do this, each for vehicles of its own.
  void advance(std::span<Body*> vehicles);
  /// Moves the rest.
  void step();
  /// Rests the wheels of those that `advance` could not, or after an edit, of `all`.
  void restVehicles(const ForEach& forEach, bool all = false);

  /// Asks for the ground under a vehicle whose own data is at hand.
  void prefetch(const Body& vehicle) const;

 private:
  struct Standing {
    bool rested = false;         ///< Where it is now, on the ground alone.
    bool crowded = false;        ///< A body was within its reach.
    bool touches = false;        ///< Bullet must test it against something.
    std::uint8_t stepsLeft = 0;  ///< In Bullet's world, if it touches nothing more.
  };

  void enter(Body& body);
  void leave(Body& body);
  void rest(int slot, Body& vehicle);
  void keepInBullet(Body& vehicle);
  void weighGroundBodies();
  void keepInWorld(Body& body) const;

  Ground ground_;
  std::unique_ptr<Body> terrain_;
  std::map<Id, std::unique_ptr<Body>> bodies_;
  std::multimap<double, std::weak_ptr<const VehicleModel>> vehicleModels_;  ///< By mass.
  BodyIndex index_;
  std::vector<Body*> loose_;                     ///< What Bullet moves, other than vehicles.
  std::vector<std::pair<int, Body*>> vehicles_;  ///< With their slots.
  std::vector<Standing> standings_;              ///< By slot.
  std::vector<Body*> engaged_;                   ///< The vehicles in Bullet's world.
  std::vector<Body*> weighted_;
  std::unique_ptr<BulletWorld> bullet_;
};

}  // namespace grouser
