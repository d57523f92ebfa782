#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "simcore/sim/controllers/weapons/guidance.h"
#include "simcore/sim/physics/physics_world.h"
#include "simcore/sim/state/snapshot.h"

namespace grouser {

/// A missile, or a shell, which is one that falls and does not steer.
struct Projectile {
  BodyState state;
  MissileSettings settings;
  bool isShell = false;
  std::array<Id, 2> owners;  ///< Its launcher and what carries that, which it passes through.
  Id target;
  double age = 0;
};

/// All that is in flight.
class Projectiles {
 public:
  /// Nothing for an entity that is gone.
  using FindMark = std::function<std::optional<Mark>(Id)>;

  /// It is given its id.
  void launch(Projectile projectile);
  /// Returns what was struck, once for each hit.
  std::vector<Id> step(PhysicsWorld& physics, const FindMark& findMark, const LayerFilter& filter);
  /// Adds what is in flight, and the explosions since the last step began.
  void publish(Snapshot& snapshot) const;

  const std::vector<Projectile>& inFlight() const { return flying_; }
  std::uint64_t launched() const { return launched_; }

 private:
  void detonate(const Projectile& projectile, const Vec3& place, PhysicsWorld& physics);
  void noteExplosion(const Vec3& centre, double radius);

  std::vector<Projectile> flying_;
  std::uint64_t launched_ = 0;
  std::vector<Explosion> explosions_;
};

}  // namespace grouser
