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

/// The end of a projectile.
struct Detonation {
  Id struck;
  std::array<Id, 2> owners;
  Vec3 place{0};
  Vec3 direction{0};
  BlastSettings blast;

  /// The blast begins just short of what was hit, and so on the near side of a wall.
  Vec3 origin() const { return place - direction * 0.05; }
  Box bounds() const { return Box{place, place}.grown(blast.radius); }
  /// From 1 at its centre to 0 at its radius, without regard to cover.
  double strengthAt(const Body& body) const;
};

/// All the projectiles in flight.
class Projectiles {
 public:
  /// Looks up a target by id. Returns nothing for an entity that no longer exists.
  using FindMark = std::function<std::optional<TargetState>(Id)>;

  /// Adds a projectile, and assigns its id.
  void launch(Projectile projectile);
  /// Advances every projectile by one step.
  std::vector<Detonation> step(PhysicsWorld& physics, const FindMark& findTarget, const LayerFilter& filter);
  /// Shows a fireball in this step.
  void noteExplosion(const Vec3& centre, double radius);
  /// Adds what is in flight, and the explosions since the last step began.
  void publish(Snapshot& snapshot) const;

  /// The shots, hits and explosions since the last step began.
  const std::vector<Event>& events() const { return events_; }
  const std::vector<Projectile>& inFlight() const { return flying_; }
  std::uint64_t launched() const { return launched_; }

 private:
  void detonate(const Detonation& detonation, PhysicsWorld& physics, const LayerFilter& filter);

  std::vector<Projectile> flying_;
  std::uint64_t launched_ = 0;
  std::vector<Explosion> explosions_;
  std::vector<Event> events_;
};

}  // namespace grouser
