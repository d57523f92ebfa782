// Missiles and shells in flight: their motion, hits and blasts.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "simcore/sim/controllers/weapons/guidance.h"
#include "simcore/sim/physics/physics_world.h"
#include "simcore/sim/state/event.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

/// A guided missile or, if `isShell` is set, an unguided shell that falls under gravity.
struct Projectile {
  BodyState state;
  MissileSettings settings;
  bool isShell = false;
  std::array<Id, 2> owners;  ///< The launcher and its carrier, which the projectile passes through.
  Id target;
  double barrelLength = 0;  ///< Of the gun that fired a shell.
  double age = 0;
};

/// All the projectiles in flight.
class Projectiles {
 public:
  /// Looks up a target by id. Returns nothing for an entity that no longer exists.
  using FindMark = std::function<std::optional<TargetState>(Id)>;

  /// Adds a projectile, and assigns its id.
  void launch(Projectile projectile);
  /// Advances every projectile by one step. Returns the ids of the entities struck, once for each hit.
  std::vector<Id> step(PhysicsWorld& physics, const FindMark& findTarget, const LayerFilter& filter);
  /// Adds what is in flight, and the explosions since the last step began.
  void publish(Snapshot& snapshot) const;

  /// The shots, hits and explosions since the last step began.
  const std::vector<Event>& events() const { return events_; }
  const std::vector<Projectile>& inFlight() const { return flying_; }
  std::uint64_t launched() const { return launched_; }

 private:
  void detonate(const Projectile& projectile, const Vec3& place, PhysicsWorld& physics, const LayerFilter& filter);
  void noteExplosion(const Vec3& centre, double radius);

  std::vector<Projectile> flying_;
  std::uint64_t launched_ = 0;
  std::vector<Explosion> explosions_;
  std::vector<Event> events_;
};

}  // namespace grouser
